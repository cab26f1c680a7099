/// Where a diagnosis stands, for a supervisor that must explain a trap or an endless loop and then try
/// again. A signal handler or another thread may read it; a stale value there does no harm.
package final class Monitor: @unchecked Sendable {
  /// A trap or endless loop that an earlier attempt ended in.
  package struct Casualty: Codable, Sendable {
    /// The value whose initializer was running.
    package var frame: Int
    package var lastRead: Int
    /// The kind of stand-in last given to a running initializer, or 0. If set, it is to blame, not the model.
    package var standIn: UInt64
    package var isHang: Bool = false
    package var message: String = ""

    package init(frame: Int, lastRead: Int, standIn: UInt64) {
      self.frame = frame
      self.lastRead = lastRead
      self.standIn = standIn
    }
  }

  @exclusivity(unchecked) package internal(set) var frame: Int = 0
  @exclusivity(unchecked) package internal(set) var lastRead: Int = 0
  @exclusivity(unchecked) package internal(set) var standIn: UInt64 = 0
  /// Each failure that is noted takes memory which is not the model's doing.
  @exclusivity(unchecked) package internal(set) var failureCount: Int = 0
  @exclusivity(unchecked) package var isCancelled: Bool = false
  @exclusivity(unchecked) package private(set) var runCount: Int = 0
  @exclusivity(unchecked) package private(set) var isRunningModel: Bool = false
  /// Names the model and strategies being tried, as each attempt has casualties of its own.
  @exclusivity(unchecked) package internal(set) var attempt: UInt64 = 0
  package var casualties: [UInt64: [Casualty]] = [:]

  package init() {}

  func whileRunningModel(_ body: () -> Void) {
    (runCount, isRunningModel, frame, lastRead, standIn) = (runCount + 1, true, 0, 0, 0)
    failureCount = 0
    body()
    isRunningModel = false
  }
}
