/// Writes values as bytes or reads them back, so that one list of fields serves both ways.
///
/// `Codable` takes longer to read a large project's outlines than the time that a whole run is allowed.
struct Archive {
  private(set) var bytes: [UInt8]
  /// Nil while writing.
  private var position: Int?

  init() { bytes = [] }

  /// The bytes must be what an archive of this same program wrote.
  init(reading bytes: [UInt8]) {
    self.bytes = bytes
    position = 0
  }

  mutating func pass(_ number: inout Int) {
    guard var offset = position else {
      var rest = number
      while rest >= 0x80 {
        bytes.append(UInt8(rest & 0x7F | 0x80))
        rest >>= 7
      }
      return bytes.append(UInt8(rest))
    }
    var shift = 0
    number = 0
    repeat {
      number |= Int(bytes[offset] & 0x7F) << shift
      offset += 1
      shift += 7
    } while bytes[offset - 1] >= 0x80
    position = offset
  }

  mutating func pass(_ text: inout String) {
    let count = passing(text.utf8.count)
    guard let offset = position else {
      bytes += text.utf8
      return
    }
    text = bytes.withUnsafeBytes { String(decoding: $0[offset..<offset + count], as: UTF8.self) }
    position = offset + count
  }

  mutating func pass(_ block: inout [UInt8]) {
    let count = passing(block.count)
    guard let offset = position else {
      bytes += block
      return
    }
    block = Array(bytes[offset..<offset + count])
    position = offset + count
  }

  mutating func pass(_ flag: inout Bool) { flag = passing(flag ? 1 : 0) == 1 }

  mutating func pass(_ range: inout Range<Int>) { range = passing(range.lowerBound)..<passing(range.upperBound) }

  mutating func pass(_ texts: inout [String]) { pass(&texts, blank: "") { $0.pass(&$1) } }

  mutating func pass<Element>(_ list: inout [Element], blank: Element, each: (inout Archive, inout Element) -> Void) {
    let count = passing(list.count)
    if position != nil, count > 0 { list = Array(repeating: blank, count: count) }
    for index in 0..<count { each(&self, &list[index]) }
  }

  mutating func passing(_ number: Int) -> Int {
    var number = number
    pass(&number)
    return number
  }
}
