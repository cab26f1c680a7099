import DecodingDiagnostics
import Foundation
import Platform

/// Sees that the worker never ends without saying where the model was.
enum Watchdog {
  static let monitor: Monitor = Monitor()

  private static let duty: Locked<(limits: ModelLimits, allowance: Int)?> = Locked(nil)
  nonisolated(unsafe) private static var ourShare: Int = 0
  private static let alarm: DispatchSemaphore = DispatchSemaphore(value: 0)

  static func start() {
    _ = monitor
    Program.forbidCoreFiles()
    Signals.onFatalSignal { Watchdog.die(of: $0 == SIGSEGV || $0 == SIGBUS ? .stackOverflow : .trap) }
    atexit { Watchdog.die(of: .exit) }
    signal(SIGUSR1) { _ in Watchdog.monitor.isCancelled = true }
    let parent = getppid()
    Thread.detachNewThread {
      while true {
        alarm.wait()
        watch(parent: parent)
      }
    }
  }

  /// Runs `body` under the limits; `allowance` is the memory that is not the model's doing.
  static func guarding<Result>(_ limits: ModelLimits, allowance: Int, _ body: () throws -> Result) rethrows -> Result {
    duty.withValue { $0 = (limits, allowance) }
    alarm.signal()
    defer { duty.withValue { $0 = nil } }
    return try body()
  }

  /// A model that keeps reaching values it has not been seen at is slow, not stuck.
  private static func watch(parent: pid_t) {
    // Counting looks rather than reading a clock leaves out time for which the machine slept.
    var (seen, idleLooks) = (Set<[Int]>(), 0)
    while let (limits, allowance) = duty.withValue({ $0 }) {
      if getppid() != parent { _exit(0) }
      // The peak never falls, so neither does what is allowed for the diagnosis itself.
      ourShare = max(ourShare, allowance + monitor.failureCount * 1_200)
      if Program.peakMemory > ourShare + limits.megabytes << 20 { die(of: .memory) }
      // Before any run, the time goes to loading the library and making its decoder.
      let isOurOwnWork = !monitor.isRunningModel && monitor.runCount > 0
      idleLooks = seen.insert([monitor.runCount, monitor.lastRead]).inserted || isOurOwnWork ? 0 : idleLooks + 1
      if Double(idleLooks) / 100 > max(limits.seconds, monitor.runCount == 0 ? 5 : 0) { die(of: .time) }
      usleep(10_000)
    }
  }

  private static func die(of reason: LastWords.Reason) -> Never {
    var words = LastWords(
      reason: reason, wasRunningModel: monitor.isRunningModel, attempt: monitor.attempt, frame: monitor.frame,
      lastRead: monitor.lastRead,
      standIn: monitor.standIn)
    _ = withUnsafeBytes(of: &words) { write(5, $0.baseAddress, $0.count) }
    _exit(70)
  }
}
