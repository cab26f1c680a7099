import Foundation
import Platform
import Workspace

/// Runs slow work on one background thread, which owns the session, and hands results back to the loop.
final class JobQueue {
  /// The most urgent first. A new job replaces any other in its lane.
  enum Lane: Int, Comparable, CaseIterable {
    case report, request, preview, lesson, fixes, survey

    static func < (left: Lane, right: Lane) -> Bool { left.rawValue < right.rawValue }
  }

  private struct Job: Sendable {
    let ticket: Int
    let work: @Sendable (ModelSession) throws -> any Sendable
  }

  private struct Shared {
    var waiting: [Lane: Job] = [:]
    var running: Lane?
    var isCancelled: Bool = false
    var sourcesChanged: Bool = false
    var activity: Activity = .working
    var finished: [(lane: Lane, ticket: Int, result: Result<any Sendable, any Error>)] = []
  }

  /// Readable when a job has finished.
  let descriptor: Descriptor
  private let shared: Locked<Shared> = Locked(Shared())
  private let arrivals: DispatchSemaphore = DispatchSemaphore(value: 0)
  private var expected: [Lane: (ticket: Int, since: DispatchTime, finish: (Result<any Sendable, any Error>) -> Void)] =
    [:]
  private var lastTicket: Int = 0

  init() throws(SystemError) {
    let pipe = try Descriptor.pipe()
    descriptor = pipe.reading
    Threads.start { [shared, arrivals] in Self.work(shared, arrivals, bell: pipe.writing) }
  }

  private static func work(_ shared: Locked<Shared>, _ arrivals: DispatchSemaphore, bell: Descriptor) {
    let session = ModelSession(
      isCancelled: { shared.withValue { $0.isCancelled } },
      onProgress: { activity in shared.withValue { $0.activity = activity } })
    while true {
      arrivals.wait()
      let next = shared.withValue { shared -> (Lane, Job)? in
        guard let lane = shared.waiting.keys.min(), let job = shared.waiting.removeValue(forKey: lane) else {
          return nil
        }
        if shared.sourcesChanged { session.forgetSources() }
        shared.running = lane
        shared.isCancelled = false
        shared.sourcesChanged = false
        shared.activity = .working
        return (lane, job)
      }
      guard let (lane, job) = next else { continue }
      let result = Result { try job.work(session) }
      shared.withValue {
        $0.running = nil
        $0.finished.append((lane, job.ticket, result))
      }
      try? bell.write([UInt8(0)])
    }
  }

  func submit<Answer: Sendable>(
    _ lane: Lane, _ work: @escaping @Sendable (ModelSession) throws -> Answer,
    then finish: @escaping (Result<Answer, any Error>) -> Void
  ) {
    cancel([lane])
    lastTicket += 1
    expected[lane] = (
      lastTicket, .now(),
      { result in
        switch result {
        case .success(let answer): if let answer = answer as? Answer { finish(.success(answer)) }
        case .failure(let error): finish(.failure(error))
        }
      }
    )
    shared.withValue { $0.waiting[lane] = Job(ticket: lastTicket, work: work) }
    arrivals.signal()
  }

  func cancel(_ lanes: [Lane]) {
    for lane in lanes { expected[lane] = nil }
    shared.withValue { shared in
      for lane in lanes { shared.waiting[lane] = nil }
      if lanes.contains(where: { $0 == shared.running }) { shared.isCancelled = true }
    }
  }

  func noteSourcesChanged() { shared.withValue { $0.sourcesChanged = true } }

  /// Call when the descriptor is readable.
  func deliver() {
    _ = try? descriptor.read(count: 1)
    guard let (lane, ticket, result) = shared.withValue({ $0.finished.isEmpty ? nil : $0.finished.removeFirst() }),
      let waiter = expected[lane], waiter.ticket == ticket
    else { return }
    expected[lane] = nil
    waiter.finish(result)
  }

  func isBusy(_ lane: Lane) -> Bool { expected[lane] != nil }
  var isIdle: Bool { expected.isEmpty }

  /// What the user is waiting for, once it has taken long enough to notice.
  var slowActivity: (text: String, seconds: Int)? {
    guard let wait = (expected[.report] ?? expected[.request])?.since.secondsElapsed, wait > 0.12 else { return nil }
    return (shared.withValue { $0.activity.description }, Int(wait))
  }
}
