import DecodingDiagnostics
import Explorer
import Foundation
import JSONDocument
import Platform
import Workspace

enum Status: Int32, Comparable {
  case clean, errorsFound, couldNotRun

  static func < (left: Status, right: Status) -> Bool { left.rawValue < right.rawValue }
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
    signal(SIGPIPE, SIG_IGN)
    Program.forbidCoreFiles()
    OutOfMemory.handler = {
      Explorer.leaveScreen()
      Console.complain("there is not enough memory for this document")
      Program.exit(Status.couldNotRun.rawValue)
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
      Console.complain("\(error)")
      return .couldNotRun
    }
  }

  private static func openExplorer(_ invocation: Invocation) throws -> Status {
    if let word = invocation.operands.first, word.allSatisfy(\.isLetter), !FileManager.default.fileExists(atPath: word),
      let near = word.nearest(among: named.map(\.name))
    {
      throw Complaint("there is no file or command \(word); did you mean \(near)?")
    }
    guard Descriptor.standardOutput.isTerminal, !invocation.given.contains("--format") else {
      return try check(invocation)
    }
    let files = invocation.operands.isEmpty && Descriptor.standardInput.isTerminal ? [] : try invocation.files()
    try Explorer.run(
      files.isEmpty ? .menu : .files(files, from: invocation.operands), choices: invocation.choices,
      usesMouse: invocation.usesMouse)
    return .clean
  }

  private static func learn(_ invocation: Invocation) throws -> Status {
    guard invocation.operands.count <= 1 else { throw Complaint("learn takes one lesson") }
    let lesson = try invocation.operands.first.map(Lesson.init(named:))
    guard lesson != nil || !Lesson.builtIn.isEmpty else {
      throw Complaint("the lessons are missing from \(Example.builtInFolder); install Codascope again")
    }
    guard Descriptor.standardOutput.isTerminal, !invocation.given.contains("--list") else {
      guard lesson == nil || invocation.given.contains("--list") else { throw Complaint("a lesson needs a terminal") }
      return Console.print(
        Help.columns(
          Lesson.builtIn.enumerated().map { [$1.example.name, "\($0 + 1). \($1.example.manifest.title)"] }, indent: ""))
    }
    try Explorer.run(
      lesson.map(Explorer.Start.lesson) ?? .lessons, choices: invocation.choices, usesMouse: invocation.usesMouse)
    return .clean
  }

  private static func printCompletions(_ invocation: Invocation) throws -> Status {
    guard let shell = invocation.operands.first, invocation.operands.count == 1 else {
      throw Complaint("completions takes one of bash, zsh and fish")
    }
    guard let script = Completions.scripts[shell] else {
      throw Complaint.unknown(
        "shell", shell, among: Array(Completions.scripts.keys), otherwise: "use bash, zsh or fish")
    }
    return Console.print(script)
  }
}

extension Invocation {
  /// The files to read; standard input if none is named and something is piped in.
  func files() throws(Complaint) -> [String] {
    if choices.model != nil, choices.printedError != nil || choices.savedReport != nil {
      throw Complaint("--error and --report show findings from elsewhere, so they do not go with --model")
    }
    guard operands.isEmpty else { return try DocumentReader.files(in: operands) }
    guard !Descriptor.standardInput.isTerminal else {
      throw Complaint("name a JSON file, or pipe one in; see codascope --help")
    }
    return [DocumentReader.standardInputPath]
  }

  func onlyDocument(for command: String) throws(Complaint) -> (name: String, document: Document) {
    guard case let files = try files(), files.count == 1 else { throw Complaint("\(command) takes one file") }
    return (
      DocumentReader.displayName(of: files[0]),
      try DocumentReader.read(path: files[0], dialect: choices.dialect(for: files[0]))
    )
  }
}
