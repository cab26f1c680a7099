/// What became of one node in a diagnosis.
package struct ReadFlags: OptionSet, BitwiseCopyable, Sendable {
  package let rawValue: UInt16

  @inline(__always) package init(rawValue: UInt16) { self.rawValue = rawValue }

  /// A container was opened on it by an initializer that has not failed.
  static var opened: ReadFlags { ReadFlags(rawValue: 1 << 10) }
  /// Its content reached the model.
  static var consumed: ReadFlags { ReadFlags(rawValue: 1 << 11) }
  /// Asked about, if not read.
  static var peeked: ReadFlags { ReadFlags(rawValue: 1 << 12) }
  /// An object whose keys went through the key strategy.
  static var keyed: ReadFlags { ReadFlags(rawValue: 1 << 13) }
  /// Its initializer did not get to the end, so an unread member may yet be wanted.
  static var unfinished: ReadFlags { ReadFlags(rawValue: 1 << 14) }
  static var optional: ReadFlags { ReadFlags(rawValue: 1 << 15) }

  /// The number of the outermost type it was read as, or 0. Past a thousand types it is not kept.
  @inline(__always)
  var type: Int {
    get { Int(rawValue & 0x3FF) }
    set {
      self = ReadFlags(
        rawValue: rawValue & ~0x3FF | (newValue <= 0x3FF ? UInt16(truncatingIfNeeded: newValue) : Self.peeked.rawValue))
    }
  }

  @inline(__always) var wasUsed: Bool { !isDisjoint(with: [.opened, .consumed]) }
  var wasReadToTheEnd: Bool { contains(.keyed) && !contains(.unfinished) }
}
