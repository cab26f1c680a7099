import Explorer
import Foundation
import JSONDocument
import Platform
import Workspace

enum Status: Int32 {
  case clean, errorsFound, couldNotRun
}

struct Command: Sendable {
  static let version: String = "1.0.0"

  let name: String
  let operands: String
  let help: String
  let run: @Sendable (Invocation) throws -> Status

  static let explore: Command = Command(
    name: "", operands: "[FILE…]", help: "open the explorer; a pipe or - is standard input", run: openExplorer)

  static let named: [Command] = [
    Command(
      name: "check", operands: "FILE…", help: "print every finding; with no model, check the JSON alone", run: check),
    Command(name: "suggest", operands: "FILE", help: "rank strategies, and models too if none is given", run: suggest),
    Command(name: "models", operands: "--source PATH", help: "list the Decodable types", run: listModels),
    Command(name: "infer", operands: "FILE", help: "print Swift models that decode the file", run: infer),
    Command(
      name: "learn", operands: "[LESSON]", help: "open the lessons, or one by name, number or folder", run: learn),
    Command(
      name: "completions", operands: "bash|zsh|fish", help: "print a completion script for a shell",
      run: printCompletions),
    Command(name: "manual", operands: "", help: "print the manual page, as roff") { _ in Console.print(Help.manualPage)
    },
  ]

  static func run(_ arguments: [String]) -> Status {
    // A write that fails is handled where it is made.
    for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
    Program.forbidCoreFiles()
    OutOfMemory.handler = {
      Explorer.leaveScreen()
      Console.printError("there is not enough memory for this document")
      Program.end(.exited(Status.couldNotRun.rawValue))
    }
    do {
      var invocation = try Invocation(arguments)
      if invocation.given.contains("--help") { return Console.print(Help.text) }
      if invocation.given.contains("--version") { return Console.print("codascope \(version)\n") }
      // After `--` a word is a file, whatever it is called.
      let first =
        arguments.prefix { $0 != "--" }.contains(invocation.operands.first ?? "") ? invocation.operands.first : nil
      guard let command = named.first(where: { $0.name == first }) else { return try explore.run(invocation) }
      invocation.operands.removeFirst()
      return try command.run(invocation)
    } catch {
      Console.printError("\(error)")
      return .couldNotRun
    }
  }
}
