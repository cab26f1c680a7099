import CodascopeBasics

/// Fills an index from text. It can stop between any two members and go on when more text has arrived.
@usableFromInline
struct Scanner {
  enum Outcome {
    case finished
    /// With more text to come this may be no fault; the scanner stands before the member that failed.
    case stopped(at: Int, expecting: Expectation)
    case tooDeep
  }

  @usableFromInline var index: Index
  var irregularities: Storage<Irregularity> = Storage(capacity: 1)
  /// Where nesting first goes deeper than `JSONDecoder` accepts.
  var undecodableDepthOffset: Int?
  var offset: Int = 0
  var isAfterValue: Bool = false
  /// The innermost open container, or -1, and how many children it has so far.
  var open: Int = -1
  var childCount: Int = 0
  var depth: Int = 0
  var greatestDepth: Int = 0
  /// The byte that closes the open container; zero where the text does not spell one.
  var closer: UInt8 = 0
  var isInObject: Bool = false

  mutating func scan(_ text: Text, isFinal: Bool, json5: Bool) -> Outcome {
    // A local copy lets the optimizer keep the state in registers.
    var local = self
    let outcome =
      json5 ? local.run(text, isFinal: isFinal, json5: true) : local.run(text, isFinal: isFinal, json5: false)
    self = local
    return outcome
  }

  @_transparent
  private mutating func run(_ text: Text, isFinal: Bool, json5: Bool) -> Outcome {
    while true {
      let start = text.skipSpace(from: offset, json5: json5)
      let byte = text[start]
      if isAfterValue, byte == .comma, depth > 0 {
        offset = start &+ 1
        isAfterValue = false
      } else if byte == closer, depth > 0, byte != 0 || (isFinal && start == text.count) {
        if _slowPath(!isAfterValue && childCount > 0 && !json5 && byte != 0) {
          irregularities.append(Irregularity(offset: offset - 1, node: Node(Int(index.containers[open].node))))
        }
        offset = byte == 0 ? start : start &+ 1
        closeContainer()
        takeComma(in: text)
      } else if isAfterValue {
        if depth == 0, start == text.count, isFinal { return .finished }
        return .stopped(at: start, expecting: depth == 0 ? .end : isInObject ? .commaOrBrace : .commaOrBracket)
      } else if let outcome = scanMember(text, from: start, isFinal: isFinal, json5: json5) {
        return outcome
      }
    }
  }

  // Unlike a plain request to inline, this one is never turned down for size.
  @_transparent
  private mutating func scanMember(_ text: Text, from start: Int, isFinal: Bool, json5: Bool) -> Outcome? {
    var value = start
    var keyBits = 0
    var hasOddKey = false
    if isInObject {
      let key = text.key(from: start, json5: json5)
      if _slowPath(key.isBroken) { return Self.broken(key, in: text, at: start, json5: json5) }
      let colon = text[key.end] == .colon ? key.end : text.skipSpace(from: key.end, json5: json5)
      guard text[colon] == .colon else { return .stopped(at: colon, expecting: .colon) }
      value = text.skipSpace(from: text[colon &+ 1] == .space ? colon &+ 2 : colon &+ 1, json5: json5)
      keyBits = Entry.keyBits(length: key.end &- start, gap: value &- key.end, spelling: key.spelling)
      hasOddKey = key.spelling == .odd
    }
    let byte = text[value]
    let node = index.entries.count
    var kind = Kind.string
    var token = Token.unterminated
    if byte == .quote {
      token = text.string(from: value, json5: json5)
    } else if byte | 0x20 == .openBrace {
      if _slowPath(depth >= Limit.decodingDepth) {
        guard depth < Limit.maximumDepth else { return .tooDeep }
        undecodableDepthOffset = undecodableDepthOffset ?? value
      }
      if _slowPath(hasOddKey && !json5) { irregularities.append(Irregularity(offset: start, node: Node(node))) }
      openContainer(byte == .openBrace ? .object : .array, start: start, keyBits: keyBits, closer: byte &+ 2)
      offset = value &+ 1
      return nil
    } else if byte.startsNumber || (json5 && "+.NI".utf8.contains(byte)) {
      kind = .number
      token = text.number(from: value, json5: json5)
      if _slowPath(token.end == text.count && !isFinal) { return .stopped(at: token.end, expecting: .value) }
    } else if json5, byte == .apostrophe {
      token = text.string(from: value, quote: .apostrophe, json5: true)
    } else {
      let word = text.word(at: value)
      // The first four bytes of "null", "true" and "false".
      switch word & 0xFFFF_FFFF {
      case 0x6C6C_756E: kind = .null
      case 0x6575_7274: kind = .true
      case 0x736C_6166 where text[value &+ 4] == UInt8(ascii: "e"): kind = .false
      default: return .stopped(at: value, expecting: .value)
      }
      token = Token(end: value &+ (kind == .false ? 5 : 4), spelling: .plain)
    }
    if _slowPath(token.spelling == .odd || hasOddKey) {
      if token.isBroken { return Self.broken(token, in: text, at: value, json5: json5) }
      if hasOddKey, !json5 { irregularities.append(Irregularity(offset: start, node: Node(node))) }
      if token.spelling == .odd, !json5 { irregularities.append(Irregularity(offset: value, node: Node(node))) }
    }
    appendScalar(kind, token: token, start: start, valueStart: value, keyBits: keyBits)
    offset = token.end
    isAfterValue = true
    takeComma(in: text)
    return nil
  }

  /// Nearly every value is followed by a comma, and taking it at once saves a turn of the loop.
  @inline(__always)
  private mutating func takeComma(in text: Text) {
    if text[offset] == .comma, depth > 0 {
      offset = offset &+ 1
      isAfterValue = false
    }
  }

  @inline(never)
  private static func broken(_ token: Token, in text: Text, at start: Int, json5: Bool) -> Outcome {
    if let escape = token.shortEscapeOffset { return .stopped(at: escape, expecting: .hexDigits) }
    let isString = text[start] == .quote || (json5 && text[start] == .apostrophe)
    return .stopped(at: start, expecting: isString ? .closingQuote : .key)
  }

  @inline(__always)
  mutating func appendScalar(_ kind: Kind, token: Token, start: Int, valueStart: Int, keyBits: Int) {
    var length = token.end &- valueStart
    if _slowPath(length >= Entry.longPayload) {
      index.longScalars.append(LongScalar(node: UInt32(index.entries.count), byteEnd: UInt32(token.end)))
      length = Entry.longPayload
    }
    index.entries.append(Entry(start: start, kind: kind, spelling: token.spelling, keyBits: keyBits, payload: length))
    childCount &+= 1
  }

  @inline(__always)
  mutating func openContainer(_ kind: Kind, start: Int, keyBits: Int, closer: UInt8) {
    let node = index.entries.count
    let number = index.containers.count
    let block = node &>> Entry.blockShift
    while _slowPath(index.blockBases.count <= block) { index.blockBases.append(UInt32(number)) }
    let payload = number &- Int(index.blockBases[block])
    index.entries.append(Entry(start: start, kind: kind, spelling: .plain, keyBits: keyBits, payload: payload))
    // Until the container closes, `byteEnd` keeps what is needed to go on in its parent.
    index.containers.append(
      Container(
        node: UInt32(truncatingIfNeeded: node), end: 0, parent: Int32(truncatingIfNeeded: open),
        ordinal: UInt32(truncatingIfNeeded: childCount), count: 0,
        byteEnd: UInt32(self.closer) | (isInObject ? 0x100 : 0)))
    open = number
    childCount = 0
    isAfterValue = false
    isInObject = kind == .object
    self.closer = closer
    depth &+= 1
    greatestDepth = max(greatestDepth, depth)
  }

  @inline(__always)
  private mutating func closeContainer() {
    let container = index.containers[open]
    index.containers[open].end = UInt32(truncatingIfNeeded: index.entries.count)
    index.containers[open].count = UInt32(truncatingIfNeeded: childCount)
    index.containers[open].byteEnd = UInt32(truncatingIfNeeded: offset)
    open = Int(container.parent)
    childCount = Int(container.ordinal) &+ 1
    isAfterValue = true
    closer = UInt8(truncatingIfNeeded: container.byteEnd)
    isInObject = container.byteEnd > 0xFF
    depth &-= 1
  }

  /// Gives the open containers the extent scanned so far, so that the tree can be read.
  func publishOpenContainers() {
    var number = open
    var count = childCount
    while number >= 0 {
      index.containers[number].end = UInt32(index.entries.count)
      index.containers[number].count = UInt32(count)
      count = Int(index.containers[number].ordinal) + 1
      number = Int(index.containers[number].parent)
    }
  }

  /// Ends the open containers where the scan stopped, for good.
  mutating func closeOpenContainers() {
    while open >= 0 { closeContainer() }
  }
}
