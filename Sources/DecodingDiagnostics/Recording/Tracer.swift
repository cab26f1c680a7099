import CodascopeBasics
import Foundation
import JSONDocument

/// Counts every call of a plain decode, and describes those in its window.
final class Tracer {
  enum Call {
    case decode(Any.Type)
    case keyedContainer(any CodingKey.Type)
    case unkeyedContainer, singleValueContainer, decodeNil, contains, allKeys, superDecoder
  }

  private unowned let session: Session
  private let window: Range<Int>
  private let monitor: Monitor
  private var open: [Int] = []
  private var isStopped: Bool = false
  /// An error that has been thrown at the running initializer, which has yet to show what it does with it.
  private var pending: Request?
  private(set) var trace: Trace

  init(session: Session, window: Range<Int>, monitor: Monitor) {
    self.session = session
    self.window = window
    self.monitor = monitor
    trace = Trace(start: window.lowerBound)
  }

  func follow<Value>(_ call: Call, _ request: Request, _ body: () throws -> Value) throws -> Value {
    guard !monitor.isCancelled, !isStopped else { throw CancellationError() }
    let number = begin(request) { spell(call, request) }
    open.append(number)
    do {
      // An initializer that trapped in the diagnosis would trap here too.
      if case .decode = call,
        let crash = monitor.crashes.first(where: {
          $0.position.phase == .realRun && $0.position.lastRead == request.target.node.index
        })
      {
        stop("the model \(crash.isHang ? "hangs" : "traps") after this read: \(crash.message)")
        throw CancellationError()
      }
      let value = try body()
      notePendingCatch()
      open.removeLast()
      end(number, .returned(Value.self == Void.self || !window.contains(number) ? nil : Self.summary(of: value)))
      return value
    } catch {
      open.removeLast()
      fail(number, request, error)
      throw error
    }
  }

  /// The real run ends here, so every call that is still open ends with it.
  private func stop(_ reason: String) {
    trace.firstThrow = trace.firstThrow ?? open.last
    for number in open { end(number, .threw(reason)) }
    isStopped = true
  }

  func record(_ call: Call, _ request: Request, result: @autoclosure () -> String?) {
    let number = begin(request) { spell(call, request) }
    if window.contains(number) { end(number, .returned(result())) }
  }

  func record(_ call: Call, _ request: Request, error: any Error) {
    fail(begin(request) { spell(call, request) }, request, error)
  }

  func noteHang(_ request: Request) {
    pending = nil
    _ = begin(request) { ("and so on for ever", nil) }
    stop("the real run never gets past this loop")
  }

  private func begin(_ request: Request, _ spell: () -> (text: String, parts: DecoderCall?)) -> Int {
    guard !isStopped else { return -1 }
    notePendingCatch()
    monitor.position.lastRead = request.target.node.index
    trace.total += 1
    guard window.contains(trace.total - 1) else { return trace.total - 1 }
    let path = session.paths.path(to: request.target).reduce(into: "") { path, key in
      path += String(
        codingStep: key.stringValue.hasPrefix("Index ") ? nil : key.stringValue, ordinal: key.intValue ?? 0,
        isFirst: path.isEmpty)
    }
    let call = spell()
    trace.steps.append(
      TraceStep(
        call: call.text, depth: open.count, codingPath: path, end: trace.total, parent: open.last,
        node: request.target.node.index, parts: call.parts))
    return trace.total - 1
  }

  private func end(_ number: Int, _ outcome: @autoclosure () -> TraceStep.Outcome) {
    guard window.contains(number), !isStopped else { return }
    trace.steps[number - window.lowerBound].outcome = outcome()
    trace.steps[number - window.lowerBound].end = trace.total
  }

  private func fail(_ number: Int, _ request: Request, _ error: any Error) {
    trace.firstThrow = trace.firstThrow ?? number
    pending = request
    end(number, .threw(describe(error, request)))
  }

  private func describe(_ error: any Error, _ request: Request) -> String {
    let decodingError = error.asDecodingError
    let text = decodingError.map { "\($0.kind.rawValue): \($0.context?.debugDescription ?? "")" } ?? "\(error)"
    return request.route == .unkeyed ? "\(text) (currentIndex stays \(session.ordinal(at: request.target)))" : text
  }

  private func notePendingCatch() {
    guard let request = pending else { return }
    pending = nil
    end(begin(request) { ("the error is swallowed by try? or catch", nil) }, .caught)
  }

  private func spell(_ call: Call, _ request: Request) -> (text: String, parts: DecoderCall?) {
    let parts = parts(of: call, request)
    var arguments = parts.typeName.map { ["\($0).self"] } ?? []
    if case .keyedContainer = call { arguments[0] = "keyedBy: " + arguments[0] }
    if let name = parts.key {
      let key =
        request.keyType == EntryKey.self ? (session.document.key(of: request.target.node) ?? "").jsonQuoted : ".\(name)"
      if case .contains = call { arguments.append(key) } else { arguments.append("forKey: \(key)") }
    }
    if case .allKeys = call { return (parts.method, parts) }
    let index = request.route == .unkeyed ? " at index \(session.ordinal(at: request.target))" : ""
    return ("\(parts.method)(\(arguments.joined(separator: ", ")))\(index)", parts)
  }

  private func parts(of call: Call, _ request: Request) -> DecoderCall {
    let key = request.route == .keyed ? session.names.string(session.name(at: request.target)) : nil
    let isNested = request.route != .direct
    switch call {
    case .decode(let type):
      let name = session.types.info(for: type).name
      return DecoderCall(method: request.isOptional ? "decodeIfPresent" : "decode", key: key, typeName: name)
    case .keyedContainer(let keys):
      let name = keys == EntryKey.self ? "String" : TypeName.sugared(keys)
      return DecoderCall(method: isNested ? "nestedContainer" : "container", key: key, typeName: name)
    case .unkeyedContainer:
      return DecoderCall(method: isNested ? "nestedUnkeyedContainer" : "unkeyedContainer", key: key, typeName: nil)
    case .singleValueContainer: return DecoderCall(method: "singleValueContainer", key: nil, typeName: nil)
    case .decodeNil: return DecoderCall(method: "decodeNil", key: key, typeName: nil)
    case .contains: return DecoderCall(method: "contains", key: key, typeName: nil)
    case .allKeys: return DecoderCall(method: "allKeys", key: nil, typeName: nil)
    case .superDecoder: return DecoderCall(method: "superDecoder", key: key == "super" ? nil : key, typeName: nil)
    }
  }

  private static func summary(of value: Any) -> String {
    if let date = value as? Date { return date.utcText }
    if let text = value as? String { return String(text.prefix(80)).jsonQuoted }
    let mirror = Mirror(reflecting: value)
    if let collection = value as? any Collection { return String(counting: collection.count, "element") }
    if mirror.displayStyle == .optional { return mirror.children.first.map { summary(of: $0.value) } ?? "nil" }
    if mirror.displayStyle == .enum { return ".\(mirror.children.first?.label.map { "\($0)(…)" } ?? "\(value)")" }
    return mirror.children.isEmpty || value is URL || value is Decimal
      ? "\(value)" : "\(TypeName.sugared(type(of: value)))(…)"
  }
}
