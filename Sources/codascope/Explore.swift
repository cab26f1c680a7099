import CodascopeBasics
import Explorer
import Foundation
import Platform
import Workspace

extension Command {
  static func openExplorer(_ invocation: Invocation) throws -> Status {
    if let word = invocation.operands.first, word.allSatisfy(\.isLetter), !FileManager.default.fileExists(atPath: word),
      let near = word.nearest(among: named.map(\.name))
    {
      throw UserFacingError("there is no file or command \(word); did you mean \(near)?")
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

  static func learn(_ invocation: Invocation) throws -> Status {
    guard invocation.operands.count <= 1 else { throw UserFacingError("learn takes one lesson") }
    let lesson = try invocation.operands.first.map(Lesson.init(named:))
    guard lesson != nil || !Lesson.builtIn.isEmpty else {
      throw UserFacingError("the lessons are missing from \(Example.builtInFolder); install Codascope again")
    }
    guard Descriptor.standardOutput.isTerminal, !invocation.given.contains("--list") else {
      guard lesson == nil || invocation.given.contains("--list") else {
        throw UserFacingError("a lesson needs a terminal")
      }
      return Console.print(
        Help.columns(
          Lesson.builtIn.enumerated().map { [$1.example.name, "\($0 + 1). \($1.example.manifest.title)"] }, indent: ""))
    }
    try Explorer.run(
      lesson.map(Explorer.Start.lesson) ?? .lessons, choices: invocation.choices, usesMouse: invocation.usesMouse)
    return .clean
  }
}
