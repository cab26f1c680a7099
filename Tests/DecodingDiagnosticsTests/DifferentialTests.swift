import DecodingDiagnostics
import Foundation
import Support
import Testing

/// Makes random calls on whatever decoder it is given, and logs all that it can observe.
private struct Prober: Decodable {
  final class Log: @unchecked Sendable {
    static let key: CodingUserInfoKey = CodingUserInfoKey(rawValue: "log")!

    var random: Seeded
    var lines: [String] = []

    init(seed: Int) { random = Seeded(seed) }

    func note(_ label: String, _ call: () throws -> Any?) {
      do {
        lines.append("\(label) \(Prober.spell(try call()))")
      } catch {
        // Which bad entry of a dictionary Foundation reports changes from run to run.
        lines.append("\(label) threw \(label.contains("Dictionary") ? "" : Prober.spell(error: error))")
      }
    }
  }

  struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  enum Letter: String, Decodable, CodingKeyRepresentable { case a, b, id }

  nonisolated(unsafe) static let types: [any Decodable.Type] = [
    Bool.self, String.self, Int.self, Int8.self, UInt8.self, Int32.self, Int64.self, UInt64.self, Double.self,
    Float.self, Decimal.self,
    Date.self, Data.self, URL.self, UUID.self, Letter.self, Int?.self, Date?.self, [Double].self, [[Double]].self,
    [String?].self,
    [String: Int].self, [String: String?].self, [Int: Bool?].self, [Letter: Double].self, ClosedRange<Int>.self,
    Prober.self, Prober.self,
    [Prober].self,
  ]

  static func spell(_ value: Any?) -> String {
    switch value {
    case let double as Double where type(of: value!) == Double.self: "\(double.bitPattern)"
    case let date as Date: "\(date.timeIntervalSinceReferenceDate.bitPattern)"
    case let data as Data: "\(Array(data))"
    case let value? where Mirror(reflecting: value).displayStyle == .dictionary:
      "\(Mirror(reflecting: value).children.map { "\($0.value)" }.sorted())"
    default: String(describing: value)
    }
  }

  static func spell(error: any Error) -> String {
    switch error as? DecodingError {
    case .typeMismatch(let type, let context):
      "typeMismatch \(type) \(spell(path: context.codingPath)) \(context.debugDescription)"
    case .valueNotFound(_, let context): "valueNotFound \(spell(path: context.codingPath))"
    case .keyNotFound(let key, let context): "keyNotFound \(key.stringValue) \(spell(path: context.codingPath))"
    case .dataCorrupted(let context): "dataCorrupted \(context.debugDescription)"
    default: "something else"
    }
  }

  static func spell(path: [any CodingKey]) -> String { "\(path.map { [$0.stringValue, "\($0.intValue ?? -1)"] })" }

  init(from decoder: any Decoder) throws {
    let log = try #require(decoder.userInfo[Log.key] as? Log)
    log.note("path") { Self.spell(path: decoder.codingPath) }
    guard decoder.codingPath.count < 4, log.lines.count < 400 else { return }
    log.note("keyed") { Self.probe(try decoder.container(keyedBy: Key.self), log) }
    log.note("unkeyed") { Self.probe(try decoder.unkeyedContainer(), log) }
    let single = try decoder.singleValueContainer()
    log.note("nil") { single.decodeNil() }
    for _ in 0..<4 {
      let type = log.random.pick(Self.types.dropLast(3))
      log.note("\(type)") { try single.decode(type) }
    }
    log.note("Int") { try single.decode(Int.self) }
    log.note("Double") { try single.decode(Double.self) }
    log.note("String") { try single.decode(String.self) }
  }

  private static func probe(_ container: KeyedDecodingContainer<Key>, _ log: Log) {
    let names = container.allKeys.map(\.stringValue).sorted()
    log.note("keys") { names }
    for _ in 0..<6 {
      let key = Key(stringValue: log.random.pick(names + names + ["missing", "userId"]))
      let type = log.random.pick(types)
      switch log.random.number(0...8) {
      case 0: log.note("contains") { [container.contains(key), try container.decodeNil(forKey: key)] }
      case 1: log.note("\(type)?") { try container.decodeIfPresent(type, forKey: key) }
      case 2: log.note("nested") { probe(try container.nestedContainer(keyedBy: Key.self, forKey: key), log) }
      case 3: log.note("nestedUnkeyed") { probe(try container.nestedUnkeyedContainer(forKey: key), log) }
      case 4:
        log.note("super") {
          try Prober(from: log.random.chance(50) ? container.superDecoder() : container.superDecoder(forKey: key))
        }
      case 5: log.note("Int?") { try container.decodeIfPresent(Int.self, forKey: key) }
      default: log.note("\(type)") { try container.decode(type, forKey: key) }
      }
    }
  }

  private static func probe(_ original: any UnkeyedDecodingContainer, _ log: Log) {
    var container = original
    for _ in 0..<6 {
      let type = log.random.pick(types)
      switch log.random.number(0...7) {
      case 0: log.note("nil") { try container.decodeNil() }
      case 1: log.note("\(type)?") { try container.decodeIfPresent(type) }
      case 2: log.note("nested") { probe(try container.nestedContainer(keyedBy: Key.self), log) }
      case 3: log.note("nestedUnkeyed") { probe(try container.nestedUnkeyedContainer(), log) }
      case 4: log.note("super") { try Prober(from: container.superDecoder()) }
      default: log.note("\(type)") { try container.decode(type) }
      }
      log.note("index") { [container.currentIndex, container.count ?? -1, container.isAtEnd ? 1 : 0] }
    }
  }
}

@Suite struct DifferentialTests {
  private static func decoder(_ random: inout Seeded, json5: Bool) -> JSONDecoder {
    let decoder = JSONDecoder()
    let formatter = DateFormatter()
    formatter.dateFormat = "yyyy-MM-dd"
    formatter.timeZone = TimeZone(identifier: "GMT")
    formatter.locale = Locale(identifier: "en_US_POSIX")
    decoder.allowsJSON5 = json5
    decoder.keyDecodingStrategy = random.pick([
      .useDefaultKeys, .convertFromSnakeCase,
      .custom { Prober.Key(stringValue: "\($0[$0.count - 1].stringValue.prefix(2))\($0.count)") },
    ])
    decoder.dateDecodingStrategy = random.pick([
      .deferredToDate, .secondsSince1970, .millisecondsSince1970, .iso8601, .iso8601, .formatted(formatter),
      .custom { Date(timeIntervalSince1970: Double(try String(from: $0).count + $0.codingPath.count)) },
    ])
    decoder.dataDecodingStrategy = random.pick([.base64, .deferredToData, .custom { Data(try String(from: $0).utf8) }])
    decoder.nonConformingFloatDecodingStrategy = random.pick([
      .throw, .convertFromString(positiveInfinity: "inf", negativeInfinity: "-inf", nan: "NaN"),
    ])
    return decoder
  }

  @Test(arguments: 0..<30) func everyCallAgreesWithJSONDecoder(batch: Int) {
    for seed in batch * 100..<(batch + 1) * 100 {
      var random = Seeded(seed)
      let json5 = seed % 4 == 3
      let decoder = Self.decoder(&random, json5: json5)
      let text = random.json(malformed: true, json5: json5)
      // Changing bytes of JSON5 can make a number on which JSONDecoder traps.
      let data = Data(seed % 4 == 2 ? random.mutated(text) : Array((text + " ").utf8))
      func observe(_ decode: (JSONDecoder) throws -> Any?) -> [String] {
        let log = Prober.Log(seed: seed)
        decoder.userInfo[Prober.Log.key] = log
        log.note("top") { try decode(decoder) }
        return log.lines
      }
      let theirs = observe { try $0.decode(Prober.self, from: data) }
      let ours = observe { try DiagnosingDecoder($0).decode(Prober.self, from: data) }
      let difference = zip(ours, theirs).first { $0 != $1 }
      #expect(
        difference == nil && ours.count == theirs.count, "seed \(seed): \(String(describing: difference)) in \(text)")
    }
  }

  @Test func syntaxAgreesOnMutatedJSON5AndBracelessDocuments() {
    struct Nothing: Decodable {}
    for seed in 0..<4_000 {
      var random = Seeded(seed)
      let decoder = JSONDecoder()
      decoder.allowsJSON5 = seed % 2 == 0
      decoder.assumesTopLevelDictionary = seed % 3 == 0
      let text = random.json(depth: 2, malformed: true, json5: decoder.allowsJSON5)
      let data = Data(random.mutated(seed % 6 == 0 || seed % 9 == 0 ? "\"k\": \(text)" : text) + [32])
      // JSONDecoder traps on a bare key that starts with a byte that is not UTF-8.
      guard !decoder.allowsJSON5 || String(data: data, encoding: .utf8) != nil else { continue }
      let accepts = [
        try? decoder.decode(Nothing.self, from: data), try? DiagnosingDecoder(decoder).decode(Nothing.self, from: data),
      ].map { $0 != nil }
      #expect(accepts[0] == accepts[1], "seed \(seed): \(String(decoding: data, as: UTF8.self))")
    }
  }

  private func expectSame<Value: Decodable, Bits: Equatable>(
    _ tokens: [String], decoder: JSONDecoder = JSONDecoder(), _ bits: (Value) -> Bits
  ) {
    for token in tokens {
      let data = Data(token.utf8)
      #expect(
        (try? DiagnosingDecoder(decoder).decode(Value.self, from: data)).map(bits)
          == (try? decoder.decode(Value.self, from: data)).map(bits), "\(token)")
    }
  }

  @Test func numbersAgreeBitForBit() {
    var random = Seeded(1)
    let halfway = [
      "9007199254740993", "9007199254740995", "16777217.0", "1.00000005960464477539", "4503599627370496.5",
      "4503599627370497.5",
    ]
    let tokens = halfway + (0..<20_000).map { _ in random.decimal() }
    expectSame(tokens) { (value: Double) in value.bitPattern }
    expectSame(tokens) { (value: Float) in value.bitPattern }
    expectSame(Array(tokens.prefix(3_000))) { (value: Decimal) in value.description }
    expectSame(Array(tokens.prefix(3_000))) { (value: Int) in value }
  }

  @Test func datesAgreeBitForBit() {
    var random = Seeded(2)
    func pair(_ range: ClosedRange<Int>) -> String { String(format: "%02d", random.number(range)) }
    let tokens = (0..<10_000).map { _ in
      let fraction = random.chance(50) ? "." + random.digits(random.number(0...10)) : ""
      let zone = random.chance(50) ? "Z" : "\(random.pick(["+", "-"]))\(pair(0...19)):\(pair(0...60))"
      return
        "\"\(random.number(1_500...2_400))-\(pair(0...13))-\(pair(0...32))T\(pair(0...24)):\(pair(0...60)):\(pair(0...60))\(fraction)\(zone)\""
    }
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    expectSame(tokens, decoder: decoder) { (date: Date) in date.timeIntervalSinceReferenceDate.bitPattern }
  }

  @Test func snakeCaseAgrees() {
    struct Keys: Decodable {
      let names: [String]
      init(from decoder: any Decoder) throws {
        names = try decoder.container(keyedBy: Prober.Key.self).allKeys.map(\.stringValue)
      }
    }
    var random = Seeded(3)
    let tokens = (0..<8_000).map { _ in
      "{\"\((0..<random.number(1...8)).map { _ in random.pick(["a", "b", "_", "_", "1", "Z", "-"]) }.joined())\":0}"
    }
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    expectSame(tokens, decoder: decoder) { (keys: Keys) in keys.names }
  }

  @Test func inputsThatTrapJSONDecoderOnlyThrow() {
    let json5 = JSONDecoder()
    json5.allowsJSON5 = true
    #expect(throws: DecodingError.self) {
      try DiagnosingDecoder().decode([Int].self, from: Data(repeating: 0x5B, count: 513))
    }
    #expect(throws: DecodingError.self) {
      try DiagnosingDecoder().decode(Int.self, from: Data("1\(String(repeating: "0", count: 260))e-244".utf8))
    }
    #expect(throws: DecodingError.self) { try DiagnosingDecoder(json5).decode(Double.self, from: Data("1e+".utf8)) }
  }

  @Test(arguments: [false, true]) func noOddNumberTraps(json5: Bool) {
    var random = Seeded(4)
    var accepted = 0
    let real = JSONDecoder()
    real.allowsJSON5 = json5
    let pieces = [
      "0", "1", "9", "-", "+", ".", "e", "0x", "F", "p", "8000000000000000", "NaN", "Infinity", "999",
      String(repeating: "0", count: 130),
    ]
    let types: [any Decodable.Type] = [Int.self, UInt64.self, Int8.self, Double.self, Float.self, Decimal.self]
    for _ in 0..<20_000 {
      let token = (0..<random.number(1...5)).map { _ in random.pick(pieces) }.joined()
      accepted += types.count { (try? DiagnosingDecoder(real).decode($0, from: Data(token.utf8))) != nil }
    }
    #expect(accepted > 1_000)
  }

  @Test(arguments: [#"{"v": [1, 1.5]}"#, #"{"v": [1, 01]}"#]) func thePathIsTrueWhereFoundationLosesIt(json: String) {
    let error = #expect(throws: DecodingError.self) {
      try DiagnosingDecoder().decode([String: [Int]].self, from: Data(json.utf8))
    }
    guard case .dataCorrupted(let context) = error else {
      Issue.record("Wrong case: \(String(describing: error))")
      return
    }
    #expect(context.codingPath.map(\.stringValue) == ["v", "Index 1"])
  }
}
