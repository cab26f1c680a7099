import Foundation

/// Turns signals into input, so that they are handled in an ordinary loop rather than in a handler.
package enum Signals {
  package static let endings: [Int32] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]

  nonisolated(unsafe) private static var writingEnd: Int32 = -1

  /// From now on each of these signals is one byte, its number, on the returned descriptor.
  package static func watch(_ numbers: [Int32]) throws(SystemError) -> Descriptor {
    let pipe = try Descriptor.pipe()
    _ = fcntl(pipe.writing.number, F_SETFL, O_NONBLOCK)
    writingEnd = pipe.writing.number
    // One that is ignored, as under `nohup`, stays so.
    for number in numbers where !endings.contains(number) || !isIgnored(number) { forward(number) }
    return pipe.reading
  }

  private static func isIgnored(_ number: Int32) -> Bool {
    unsafeBitCast(signal(number, SIG_IGN), to: Int.self) == unsafeBitCast(SIG_IGN as sig_t?, to: Int.self)
  }

  private static func forward(_ number: Int32) {
    signal(number) { number in
      var byte = UInt8(truncatingIfNeeded: number)
      let saved = errno
      _ = write(Signals.writingEnd, &byte, 1)
      errno = saved
    }
  }

  /// Stops the job as ^Z would, and returns when it is resumed.
  package static func suspend() {
    signal(SIGTSTP, SIG_DFL)
    kill(0, SIGTSTP)
    forward(SIGTSTP)
  }

  /// While a child has the terminal, ^C is for it alone, and ^Z stops us both.
  package static func leavingKeyboardSignalsToChild<Result>(_ body: () -> Result) -> Result {
    let before = [SIGINT, SIGQUIT, SIGTSTP].map { ($0, signal($0, $0 == SIGTSTP ? SIG_DFL : SIG_IGN)) }
    defer { for (number, handler) in before { signal(number, handler) } }
    return body()
  }

  /// Runs `handler` on a stack of its own when the process traps or overflows its stack. The handler must end the
  /// process, perhaps through `die(of:)`.
  package static func onFatalSignal(_ handler: @convention(c) (Int32) -> Void) {
    var stack = stack_t()
    stack.ss_size = 1 << 17
    stack.ss_sp = malloc(stack.ss_size)
    sigaltstack(&stack, nil)
    for number in [SIGILL, SIGTRAP, SIGABRT, SIGSEGV, SIGBUS, SIGFPE] {
      // `signal` fills in the handler's field, which each system names differently.
      signal(number, handler)
      var action = sigaction()
      sigaction(number, nil, &action)
      action.sa_flags |= SA_ONSTACK
      sigaction(number, &action, nil)
    }
  }

  /// Ends the process as the signal would have without a handler; inside one, as soon as that returns.
  ///
  /// `SA_RESETHAND` would not do, as Darwin ignores it for the signals of a trap.
  package static func die(of number: Int32) {
    signal(number, SIG_DFL)
    raise(number)
  }
}
