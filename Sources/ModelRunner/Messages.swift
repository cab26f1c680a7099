import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

/// What a model may use before it is stopped.
package struct ModelLimits: Codable, Equatable, Sendable {
  /// Without reading anything new.
  package var seconds: Double = 5
  /// On top of what the document needs.
  package var megabytes: Int = 4_096

  package init() {}
}

/// Which model of a library to run, and how.
package struct Setup: Codable, Equatable, Sendable {
  /// Its place among the library's types.
  package var model: Int = 0
  package var isArray: Bool = false
  package var strategies: Strategies = Strategies()
  package var pointer: String = ""
  package var usesStandIns: Bool = true

  package init() {}
}

enum Job: Codable {
  case load(library: String, limits: ModelLimits)
  /// The bytes follow the message.
  case document(size: Int, dialect: Dialect)
  case diagnose(Setup, keepsReadings: Bool)
  case fixes(Setup)
  case suggest(Setup)
  case trace(Setup, window: Range<Int>, node: Int?)
  case inspect(Setup, node: Int)
  case values(Setup)
}

struct Order: Codable {
  let job: Job
  let casualties: [UInt64: [Monitor.Casualty]]
}

enum Reply<Answer: Codable>: Codable {
  case answer(Answer)
  case refusal(Complaint)
  case cancelled
}

/// A verdict less its large arrays, which follow it as raw bytes.
struct VerdictHead: Codable {
  let causes: [Cause]
  let details: [String]
  let typeNames: [String]
  let codingNames: [String: String]
  let pathStart: Int
}

/// What a dying worker writes. It is plain words, as a signal handler can do no more.
struct LastWords: BitwiseCopyable {
  enum Reason: Int { case trap, stackOverflow, exit, time, memory }

  let reason: Reason
  let wasRunningModel: Bool
  let attempt: UInt64
  let frame: Int
  let lastRead: Int
  let standIn: UInt64
}

/// The worker's descriptors. Its standard output leads nowhere, so a model may print freely.
enum WorkerChannel {
  static let orders: Descriptor = Descriptor(3)
  static let replies: Descriptor = Descriptor(4)
  static let lastWords: Descriptor = Descriptor(5)
}

struct ChannelClosed: Error {}

// Both ends are the same executable, so plain values can travel as their bytes.
extension Descriptor {
  func send<Element: BitwiseCopyable>(_ elements: [Element]) throws {
    try withUnsafeBytes(of: elements.count) { try write($0) }
    try elements.withUnsafeBytes { try write($0) }
  }

  func receive<Element: BitwiseCopyable>(_ type: Element.Type) throws -> [Element] {
    var count = 0
    try withUnsafeMutableBytes(of: &count) { try fill($0) }
    guard count >= 0, count <= Limit.maximumSize else { throw ChannelClosed() }
    return try [Element](unsafeUninitializedCapacity: count) { elements, filled in
      try fill(UnsafeMutableRawBufferPointer(UnsafeMutableBufferPointer(rebasing: elements[..<count])))
      filled = count
    }
  }

  private func fill(_ buffer: UnsafeMutableRawBufferPointer) throws {
    var filled = 0
    while filled < buffer.count {
      let count = try read(into: UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]))
      guard count > 0 else { throw ChannelClosed() }
      filled += count
    }
  }

  func send(message: some Encodable) throws { try send(Array(JSONEncoder().encode(message))) }

  func receive<Message: Decodable>(message type: Message.Type) throws -> Message {
    try DiagnosingDecoder().decode(type, from: Data(receive(UInt8.self)))
  }
}
