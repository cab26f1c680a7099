import CodascopeBasics
import DecodingDiagnostics
import JSONDocument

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

  var setup: Setup? {
    switch self {
    case .load, .document: nil
    case .diagnose(let setup, _), .fixes(let setup), .suggest(let setup), .trace(let setup, _, _),
      .inspect(let setup, _), .values(let setup):
      setup
    }
  }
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
