import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

/// The process in which the user's code runs. It keeps the library and the document between orders, so a
/// change of strategy costs one decode.
package struct Worker {
  /// The hidden first argument that makes the executable a worker.
  package static let argument: String = "--model-worker"

  private var library: LoadedLibrary?
  private var limits: ModelLimits = ModelLimits()
  private var document: Document?
  private var last: (setup: Setup, result: Examination.Result)?

  package static func main() -> Never {
    for channel in [WorkerChannel.orders, WorkerChannel.replies, WorkerChannel.lastWords] {
      _ = fcntl(channel.number, F_SETFD, FD_CLOEXEC)
    }
    Watchdog.start()
    var worker = Worker()
    while let order = try? WorkerChannel.orders.receive(message: Order.self) {
      (Watchdog.monitor.casualties, Watchdog.monitor.isCancelled) = (order.casualties, false)
      guard (try? worker.carryOut(order.job)) != nil else { break }
    }
    _exit(0)
  }

  private mutating func carryOut(_ job: Job) throws {
    switch job {
    case .load(let path, let limits):
      self.limits = limits
      try answer { worker in
        let library = try LoadedLibrary(path: path)
        worker.library = library
        return library.dialect
      }
    case .document(let size, let dialect):
      (document, last) = (nil, nil)
      let new = Document(dialect: dialect, expectedSize: size)
      var left = size
      while left > 0 {
        guard case let count = try new.read(upTo: min(left, 1 << 20), with: WorkerChannel.orders.read), count > 0 else {
          throw ChannelClosed()
        }
        left -= count
      }
      new.finish()
      document = new
    case .diagnose(let setup, let keepsReadings): try diagnose(setup, keepsReadings: keepsReadings)
    case .fixes(let setup):
      try answer(setup) { [last] in
        Suggester($0).fixes(for: last.flatMap { $0.setup == setup ? $0.result : nil } ?? $0.run())
      }
    case .suggest(let setup): try answer(setup) { Suggester($0).suggestions() }
    case .trace(let setup, let window, let node):
      try answer(setup) { $0.trace(window: window, near: node.map(Node.init)) }
    case .inspect(let setup, let node): try answer(setup) { $0.inspect(Node(node)) }
    case .values(let setup): try answer(setup) { $0.listValues() }
    }
  }

  private mutating func diagnose(_ setup: Setup, keepsReadings: Bool) throws {
    last = nil
    var result: Examination.Result?
    let isAnswered = try answer(setup) {
      var examination = $0
      (examination.keepsReadings, examination.keepsValue) = (keepsReadings, false)
      let new = examination.run()
      result = new
      return VerdictHead(
        causes: new.verdict.causes, details: new.verdict.details, typeNames: new.verdict.readings.typeNames,
        codingNames: new.verdict.readings.codingNames, pathStart: new.verdict.pathStart)
    }
    guard isAnswered, var result else { return }
    try WorkerChannel.replies.send(result.verdict.occurrences)
    try WorkerChannel.replies.send(result.verdict.readings.marks)
    try WorkerChannel.replies.send(result.verdict.readings.dates)
    try WorkerChannel.replies.send(result.verdict.readings.dictionaries)
    (result.verdict.readings.marks, result.verdict.readings.dates) = ([], [])
    last = (setup, result)
  }

  @discardableResult
  private mutating func answer<Answer: Codable>(_ setup: Setup, _ work: (Examination) -> Answer) throws -> Bool {
    try answer { worker in
      guard let library = worker.library, let document = worker.document else { throw Complaint("no model is loaded") }
      let model = library.models[setup.model]
      var examination = Examination(document, model: setup.isArray ? model.array : model, settings: library.settings)
      (examination.strategies, examination.pointer, examination.monitor) = (
        setup.strategies, setup.pointer, Watchdog.monitor
      )
      (examination.usesStandIns, examination.hints) = (setup.usesStandIns, setup.hints)
      return work(examination)
    }
  }

  @discardableResult
  private mutating func answer<Answer: Codable>(_ work: (inout Worker) throws -> Answer) throws -> Bool {
    let reply: Reply<Answer>
    do {
      let answer = try Watchdog.guarding(limits, allowance: (document?.text.count ?? 0) * 12) { try work(&self) }
      reply = Watchdog.monitor.isCancelled ? .cancelled : .answer(answer)
    } catch let complaint as Complaint {
      reply = .refusal(complaint)
    }
    try WorkerChannel.replies.send(message: reply)
    if case .answer = reply { return true } else { return false }
  }
}
