import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

/// Runs one library's models in a worker process. When a model traps or hangs, it notes the place and
/// asks a new worker, which steps round it. Calls block, and come from one thread at a time.
package final class ModelRunner {

  private static var mostCasualties: Int { 80 }

  package let library: CacheFolder.Entry
  /// What the library's own decoder allows.
  package private(set) var dialect: Dialect = Dialect()

  private let executable: String
  private let limits: ModelLimits
  private let isCancelled: @Sendable () -> Bool
  private var worker: WorkerProcess?
  private var casualties: [UInt64: [Monitor.Casualty]] = [:]
  private weak var casualtyDocument: Document?

  /// - Parameters:
  ///   - library: The compiled models.
  ///   - executable: The program to start as the worker.
  ///   - limits: What a model may use.
  ///   - isCancelled: Asked while waiting; true abandons the call, which throws `CancellationError`.
  package init(
    library: CacheFolder.Entry, executable: String, limits: ModelLimits, isCancelled: @escaping @Sendable () -> Bool
  )
    throws
  {
    self.library = library
    self.executable = executable
    self.limits = limits
    self.isCancelled = isCancelled
    _ = try liveWorker()
  }

  package func diagnose(_ document: Document, _ setup: Setup, keepsReadings: Bool) throws -> Verdict {
    try ask(.diagnose(setup, keepsReadings: keepsReadings), about: document) { (head: VerdictHead, replies) in
      var verdict = Verdict()
      (verdict.causes, verdict.details, verdict.pathStart) = (head.causes, head.details, head.pathStart)
      (verdict.readings.typeNames, verdict.readings.codingNames) = (head.typeNames, head.codingNames)
      verdict.occurrences = try replies.receive(Occurrence.self)
      verdict.readings.marks = try replies.receive(Mark.self)
      verdict.readings.dates = try replies.receive(Readings.Instant.self)
      verdict.readings.dictionaries = try replies.receive(Int32.self)
      return verdict
    }
  }

  /// By cause of the verdict that `diagnose` gives.
  package func fixes(_ document: Document, _ setup: Setup) throws -> [Int: [Fix]] {
    try ask(.fixes(setup), about: document)
  }
  package func suggestions(_ document: Document, _ setup: Setup) throws -> [Suggestion] {
    try ask(.suggest(setup), about: document)
  }
  package func values(_ document: Document, _ setup: Setup) throws -> [String]? {
    try ask(.values(setup), about: document)
  }

  package func trace(_ document: Document, _ setup: Setup, window: Range<Int>, near node: Node?) throws -> Trace {
    try ask(.trace(setup, window: window, node: node?.index), about: document)
  }

  package func inspect(_ document: Document, _ setup: Setup, node: Node) throws -> Inspection? {
    try ask(.inspect(setup, node: node.index), about: document)
  }

  private func ask<Answer: Codable>(_ job: Job, about document: Document) throws -> Answer {
    try ask(job, about: document) { (answer: Answer, _) in answer }
  }

  private func ask<Head: Codable, Answer>(
    _ job: Job, about document: Document, finish: (Head, Descriptor) throws -> Answer
  ) throws -> Answer {
    if casualtyDocument !== document { (casualties, casualtyDocument) = ([:], document) }
    // What a model leaves in its globals must not reach the next job.
    defer { if job.setup?.hints.statefulTypes.isEmpty == false { worker = nil } }
    var wasKilled = false
    for _ in 0..<Self.mostCasualties {
      let worker = try liveWorker()
      do {
        if worker.document !== document {
          try worker.orders.send(
            message: Order(job: .document(size: document.text.count, dialect: document.dialect), casualties: [:]))
          try worker.orders.write(document.text[0..<document.text.count])
          worker.document = document
        }
        return try finish(exchange(job, with: worker), worker.replies)
      } catch  where !(error is Complaint || error is CancellationError) {
        self.worker = nil
        // A library that is overwritten while it is loaded crashes through no fault of the model's.
        guard library.isOnDisk else { continue }
        let (words, problem) = worker.postMortem(limits: limits)
        if let words, words.wasRunningModel {
          var casualty = Monitor.Casualty(frame: words.frame, lastRead: words.lastRead, standIn: words.standIn)
          (casualty.isHang, casualty.message) = (words.reason == .time, problem)
          casualties[words.attempt, default: []].append(casualty)
        } else if words != nil || wasKilled {
          throw Complaint("the process that runs the model stopped: \(problem)")
        }
        // One that was killed while idle deserves another try.
        wasKilled = words == nil
      }
    }
    throw Complaint("the model trapped or hung in more than \(Self.mostCasualties) runs")
  }

  private func liveWorker() throws -> WorkerProcess {
    if let worker { return worker }
    let (path, new): (String, WorkerProcess)
    do { (path, new) = (try library.path(), try WorkerProcess(executable: executable)) } catch {
      throw Complaint("the process that runs the model cannot start: \(error)")
    }
    do {
      dialect = try exchange(.load(library: path, limits: limits), with: new)
    } catch  where !(error is Complaint || error is CancellationError) {
      throw Complaint(
        "the model's code stopped while its decoder was being made: \(new.postMortem(limits: limits).problem)")
    }
    worker = new
    return new
  }

  private func exchange<Answer: Codable>(_ job: Job, with worker: WorkerProcess) throws -> Answer {
    try worker.orders.send(message: Order(job: job, casualties: casualties))
    // A cancelled model stops at its next read. One that never reads again costs the worker.
    var cancelledAt: DispatchTime?
    let hasReply = worker.waitForReply {
      guard isCancelled(), worker === self.worker else { return false }
      worker.process.signal(SIGUSR1)
      cancelledAt = cancelledAt ?? .now()
      return cancelledAt.map { $0.secondsElapsed > 0.5 } ?? false
    }
    guard hasReply else {
      self.worker = nil
      throw CancellationError()
    }
    switch try worker.replies.receive(message: Reply<Answer>.self) {
    case .answer(let answer): return answer
    case .refusal(let complaint): throw complaint
    case .cancelled where isCancelled(): throw CancellationError()
    // The signal for an earlier order came late.
    case .cancelled: return try exchange(job, with: worker)
    }
  }
}
