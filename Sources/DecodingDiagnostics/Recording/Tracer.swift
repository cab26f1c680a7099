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
    let number = begin(request) { text(of: call, request) }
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
    let number = begin(request) { text(of: call, request) }
    if window.contains(number) { end(number, .returned(result())) }
  }

  func record(_ call: Call, _ request: Request, error: any Error) {
    fail(begin(request) { text(of: call, request) }, request, error)
  }

  func noteHang(_ request: Request) {
    pending = nil
    _ = begin(request) { "and so on for ever" }
    stop("the real run never gets past this loop")
  }

  private func begin(_ request: Request, _ call: () -> String) -> Int {
    guard !isStopped else { return -1 }
    notePendingCatch()
    monitor.position.lastRead = request.target.node.index
    trace.total += 1
    guard window.contains(trace.total - 1) else { return trace.total - 1 }
    let path = session.codingPath(to: request.target).reduce(into: "") { path, key in
      path += String(
        codingStep: key.stringValue.hasPrefix("Index ") ? nil : key.stringValue, ordinal: key.intValue ?? 0,
        isFirst: path.isEmpty)
    }
    trace.steps.append(
      TraceStep(
        call: call(), depth: open.count, codingPath: path, end: trace.total, parent: open.last,
        node: request.target.node.index))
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
    end(begin(request) { "the error is swallowed by try? or catch" }, .caught)
  }

  private func text(of call: Call, _ request: Request) -> String {
    let name = request.route == .keyed ? session.names.string(session.name(at: request.target)) : ""
    let isEntry = request.keyType == EntryKey.self
    let key = isEntry ? (session.document.key(of: request.target.node) ?? "").jsonQuoted : ".\(name)"
    let forKey = request.route == .keyed ? ["forKey: \(key)"] : []
    let nested = request.route != .direct
    let (method, arguments): (String, [String]) =
      switch call {
      case .decode(let type):
        (request.isOptional ? "decodeIfPresent" : "decode", ["\(session.types.info(for: type).name).self"] + forKey)
      case .keyedContainer(let keys):
        (
          nested ? "nestedContainer" : "container",
          ["keyedBy: \(keys == EntryKey.self ? "String" : TypeName.sugared(keys)).self"] + forKey
        )
      case .unkeyedContainer: (nested ? "nestedUnkeyedContainer" : "unkeyedContainer", forKey)
      case .singleValueContainer: ("singleValueContainer", [])
      case .decodeNil: ("decodeNil", forKey)
      case .contains: ("contains", [key])
      case .allKeys: ("allKeys", [])
      case .superDecoder: ("superDecoder", name == "super" ? [] : forKey)
      }
    let index = request.route == .unkeyed ? " at index \(session.ordinal(at: request.target))" : ""
    return method == "allKeys" ? method : "\(method)(\(arguments.joined(separator: ", ")))\(index)"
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
