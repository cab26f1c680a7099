import Foundation

/// A child process. It is started with no shell, so arguments stay text.
package final class Subprocess: @unchecked Sendable {
  package struct Output: Sendable {
    package let ending: Ending
    package let standardOutput: Data
    package let standardError: Data
  }

  package enum Ending: Equatable, Sendable {
    case exited(Int32)
    case signalled(Int32)
  }

  private static let running: Locked<Set<pid_t>> = Locked([])

  package let identifier: pid_t
  private let ending: Locked<Ending?> = Locked(nil)

  /// - Parameters:
  ///   - arguments: The program, looked up in `PATH`, and its arguments.
  ///   - descriptors: Which of ours each of the child's is. A standard one that is left out is `/dev/null`.
  ///   - environment: Variables to add.
  ///   - sharesTerminal: Keeps the child in our process group, so that it can read the keyboard.
  package init(
    _ arguments: [String], descriptors: [Int32: Descriptor], environment: [String: String] = [:],
    sharesTerminal: Bool = false
  ) throws(SystemError) {
    var actions = makeSpawnActions()
    var attributes = makeSpawnAttributes()
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
    }
    // Copies with high numbers cannot be overwritten by an earlier assignment.
    var copies: [Int32: Descriptor] = [:]
    defer { for copy in copies.values { copy.close() } }
    for (target, source) in descriptors { copies[target] = try source.duplicate() }
    for (target, copy) in copies { posix_spawn_file_actions_adddup2(&actions, copy.number, target) }
    for target in Int32(0)...2 where copies[target] == nil {
      posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0)
    }
    var all = sigset_t()
    var none = sigset_t()
    sigfillset(&all)
    sigemptyset(&none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (sharesTerminal ? 0 : POSIX_SPAWN_SETPGROUP)))

    let variables = ProcessInfo.processInfo.environment.merging(environment) { $1 }.map { "\($0)=\($1)" }
    let argv = arguments.map { strdup($0) } + [nil]
    let envp = variables.map { strdup($0) } + [nil]
    defer { for text in argv + envp { free(text) } }
    var identifier: pid_t = 0
    let code = Self.running.withValue { running in
      let code = posix_spawnp(&identifier, arguments[0], &actions, &attributes, argv, envp)
      if code == 0, !sharesTerminal { running.insert(identifier) }
      return code
    }
    guard code == 0 else { throw SystemError(code: code) }
    self.identifier = identifier
  }

  /// Runs a program to its end, feeding it `input`. `shouldStop` is told how many bytes it has written so far.
  package static func run(
    _ arguments: [String], input: Data = Data(), environment: [String: String] = [:],
    shouldStop: (Int) -> Bool = { _ in false }
  ) throws(SystemError) -> Output {
    let feed = try Descriptor.pipe()
    let output = try Descriptor.pipe()
    let errors = try Descriptor.pipe()
    defer { for end in [output.reading, errors.reading] { end.close() } }
    let process: Subprocess
    do {
      defer { for end in [feed.reading, output.writing, errors.writing] { end.close() } }
      process = try Subprocess(
        arguments, descriptors: [0: feed.reading, 1: output.writing, 2: errors.writing], environment: environment)
    } catch {
      feed.writing.close()
      throw error
    }
    Thread.detachNewThread {
      // A program may exit without reading its input.
      try? feed.writing.write(input)
      feed.writing.close()
    }
    var open = [output.reading, errors.reading]
    var written = [Descriptor: Data]()
    while !open.isEmpty {
      for end in Descriptor.waitForInput(on: open, seconds: 0.05) {
        let piece = end.readSome()
        if piece.isEmpty { open.removeAll { $0 == end } } else { written[end, default: Data()] += piece }
      }
      if shouldStop(written.values.reduce(0) { $0 + $1.count }) { process.signal(SIGKILL) }
    }
    return Output(
      ending: process.wait(), standardOutput: written[output.reading] ?? Data(),
      standardError: written[errors.reading] ?? Data())
  }

  @discardableResult
  package func wait() -> Ending {
    if let known = ending.withValue({ $0 }) { return known }
    var status: Int32 = 0
    while waitpid(identifier, &status, 0) < 0, errno == EINTR {}
    Self.running.withValue { _ = $0.remove(identifier) }
    let result: Ending = status & 0x7F == 0 ? .exited(status >> 8 & 0xFF) : .signalled(status & 0x7F)
    ending.withValue { $0 = result }
    return result
  }

  /// Signals the child and whatever it started.
  package func signal(_ number: Int32) {
    Self.running.withValue { if $0.contains(identifier) { kill(-identifier, number) } }
  }

  static func whileNoneStarts<Result>(_ body: () -> Result) -> Result { running.withValue { _ in body() } }

  /// For the way out of the program: ends every child that does not share the terminal, and lets no more start.
  static func killAll() {
    for identifier in running.seize() where kill(-identifier, SIGKILL) == 0 { waitpid(identifier, nil, 0) }
  }
}
