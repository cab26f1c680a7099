import CodascopeBasics
import Foundation
import JSONDocument
import Platform

/// One worker, seen from outside.
final class WorkerProcess {
  /// A model that goes through a set or dictionary then does so in the same order in every run.
  private static let environment: [String: String] = [
    "SWIFT_BACKTRACE": "enable=no", "SWIFT_DETERMINISTIC_HASHING": "1",
  ]

  let process: Subprocess
  let orders: Descriptor
  let replies: Descriptor
  /// The document that it holds.
  private weak var document: Document?

  private let crashRecord: Descriptor
  private let errors: Descriptor
  /// The end of what it has written to standard error, where a trap's message goes, ahead of a long stack trace.
  private var errorTail: Data = Data()
  private var hasErrors: Bool = true

  init(executable: String) throws(SystemError) {
    let orders = try Descriptor.pipe()
    let replies = try Descriptor.pipe()
    let crashRecord = try Descriptor.pipe()
    let errors = try Descriptor.pipe()
    self.orders = orders.writing
    self.replies = replies.reading
    self.crashRecord = crashRecord.reading
    self.errors = errors.reading
    let theirs = [
      Descriptor.standardError.number: errors.writing, WorkerChannel.orders.number: orders.reading,
      WorkerChannel.replies.number: replies.writing, WorkerChannel.crashRecord.number: crashRecord.writing,
    ]
    defer { for end in theirs.values { end.close() } }
    do {
      process = try Subprocess(
        [executable, Worker.argument], descriptors: theirs, environment: Self.environment)
    } catch {
      for end in [orders.writing, replies.reading, crashRecord.reading, errors.reading] { end.close() }
      throw error
    }
  }

  deinit {
    process.signal(SIGKILL)
    process.wait()
    for end in [orders, replies, crashRecord, errors] { end.close() }
  }

  /// Sends the document, unless the worker has it.
  func hold(_ document: Document) throws {
    guard self.document !== document else { return }
    try orders.send(message: Order(job: .document(size: document.text.count, dialect: document.dialect)))
    try orders.write(document.text[0..<document.text.count])
    self.document = document
  }

  /// Waits for a reply to begin, draining standard error so that a model that floods it is not held up.
  /// False if `shouldGiveUp` says so first.
  func waitForReply(shouldGiveUp: () -> Bool) -> Bool {
    while !Descriptor.waitForInput(on: [replies] + (hasErrors ? [errors] : []), seconds: 0.02).contains(replies) {
      readErrors()
      if shouldGiveUp() { return false }
    }
    return true
  }

  @discardableResult
  private func readErrors() -> Bool {
    guard hasErrors, !Descriptor.waitForInput(on: [errors], seconds: 0).isEmpty else { return false }
    let piece = errors.readSome()
    errorTail = errorTail + piece
    hasErrors = !piece.isEmpty
    if errorTail.count > 1 << 19 { errorTail = Data(errorTail.suffix(1 << 18)) }
    return hasErrors
  }

  /// After its pipes have closed: where the model was, if it was to blame, and what happened.
  func postMortem(limits: ModelLimits) -> (record: CrashRecord?, problem: String) {
    process.signal(SIGKILL)
    let ending = process.wait()
    for _ in 0..<16 where !readErrors() { break }
    let data = (try? crashRecord.read(count: MemoryLayout<CrashRecord>.size)) ?? Data()
    guard data.count == MemoryLayout<CrashRecord>.size else {
      return switch ending {
      case .signalled(let number): (nil, "it was killed by signal \(number)")
      case .exited(let status): (nil, "it exited with status \(status)")
      }
    }
    let record = data.withUnsafeBytes { $0.loadUnaligned(as: CrashRecord.self) }
    let lines = String(decoding: errorTail, as: UTF8.self).split(separator: "\n")
    let message = lines.last { line in
      ["Fatal error", "Precondition failed", "Assertion failed"].contains { line.contains($0) }
    }
    return switch record.reason {
    case .trap: (record, message.map { String($0.suffix(400).dropModule) } ?? "a runtime check failed")
    case .stackOverflow: (record, "it overflowed its stack or touched bad memory")
    case .stub: (record, "it reached code that was not compiled")
    case .exit: (record, "it called exit")
    case .time: (record, "it made no progress in \(limits.seconds.formatted()) s (--time-limit)")
    case .memory: (record, "it used over \(limits.megabytes.grouped) MB (--memory-limit)")
    }
  }
}

extension Substring {
  /// A trap names its file as `Module/File.swift`, and the module is one of our making.
  fileprivate var dropModule: Substring {
    prefix { $0 != ":" }.lastIndex(of: "/").map { self[$0...].dropFirst() } ?? self
  }
}
