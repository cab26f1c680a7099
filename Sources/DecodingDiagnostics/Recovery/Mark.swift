/// What became of one node in a diagnosis.
package struct Mark: OptionSet, BitwiseCopyable, Sendable {
  package let rawValue: UInt32

  @inline(__always) package init(rawValue: UInt32) { self.rawValue = rawValue }

  /// A container was opened on it by an initializer that has not failed.
  static var opened: Mark { Mark(rawValue: 1 << 24) }
  /// Its content reached the model.
  static var consumed: Mark { Mark(rawValue: 1 << 25) }
  /// Asked about, if not read.
  static var peeked: Mark { Mark(rawValue: 1 << 26) }
  /// An object whose keys went through the key strategy.
  static var keyed: Mark { Mark(rawValue: 1 << 27) }
  /// Its initializer did not get to the end, so an unread member may yet be wanted.
  static var unfinished: Mark { Mark(rawValue: 1 << 28) }
  static var optional: Mark { Mark(rawValue: 1 << 29) }

  /// The number of the plan of the outermost type it was read as, or 0.
  @inline(__always)
  var type: Int {
    get { Int(rawValue & 0xFF_FFFF) }
    set { self = Mark(rawValue: rawValue & ~0xFF_FFFF | UInt32(truncatingIfNeeded: newValue)) }
  }

  @inline(__always) var wasUsed: Bool { !isDisjoint(with: [.opened, .consumed]) }
}
