import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform
import ToolDiagnostics

/// An example with a task. The learner edits a copy of its model, which is kept between visits.
package struct Lesson: Sendable {
  package enum Progress: Equatable, Sendable {
    case hasFindings
    /// It decodes, but this expected value is not there.
    case wrongValue(expected: String, found: String?)
    /// The values are right only because an error is caught.
    case catchesErrors
    case solved
  }

  package static let builtIn: [Lesson] = Example.all(in: Example.builtInFolder + "/Lessons", manifest: "lesson.json")
    .map(Lesson.init)

  private static let byTopic: [String: Lesson] = builtIn.reduce(into: [:]) { topics, lesson in
    for topic in lesson.example.manifest.explains ?? [] { topics[topic] = lesson }
  }

  package let example: Example

  package init(_ example: Example) { self.example = example }

  /// A built-in lesson by name or number, or a teacher's by the path of its folder.
  package init(named name: String) throws(UserFacingError) {
    if FileManager.default.fileExists(atPath: name + "/lesson.json") {
      example = try Example(folder: URL(fileURLWithPath: name).standardized.path, manifest: "lesson.json")
      guard example.manifest.task != nil, example.manifest.expect?.isEmpty == false else {
        throw UserFacingError("\(name)/lesson.json needs a \"task\" and the values to \"expect\"")
      }
    } else if let lesson = Self.builtIn.enumerated().first(where: { $1.example.name == name || $0 + 1 == Int(name) })?
      .element
    {
      example = lesson.example
    } else {
      throw .unknown(
        "lesson", name, among: Self.builtIn.map(\.example.name),
        otherwise: "codascope learn --list shows them, and a folder needs a lesson.json")
    }
  }

  /// The built-in lesson on a finding's likely cause, or else on its kind.
  package static func explaining(_ group: FindingGroup) -> Lesson? {
    let topics = [group.cause.topic, group.kind.rawValue]
    return (group.kind.severity == .error ? topics : topics.reversed()).lazy.compactMap { byTopic[$0] }.first
  }

  /// Nil if options alone solve it.
  package var solutionPath: String? {
    Optional(example.folder + "/Solution.swift").flatMap { FileManager.default.fileExists(atPath: $0) ? $0 : nil }
  }

  /// A teacher's lessons are told apart by where they lie.
  private var workFolder: String {
    let isBuiltIn = example.folder.hasPrefix(Example.builtInFolder)
    return "\(Program.dataFolder)/lessons/\(example.name)"
      + (isBuiltIn ? "" : "-" + Digest(of: [example.folder]).description.prefix(12))
  }

  package var scratchPath: String { workFolder + "/Model.swift" }
  package var wasSolved: Bool { FileManager.default.fileExists(atPath: workFolder + "/solved") }

  /// Makes the copy unless there is one. `startingOver` replaces it, and is for when the learner has asked.
  package func prepareScratchCopy(startingOver: Bool = false) throws(UserFacingError) {
    guard startingOver || !FileManager.default.fileExists(atPath: scratchPath) else { return }
    let original = try DocumentReader.data(at: example.modelPath)
    do {
      try FileManager.default.createDirectory(atPath: workFolder, withIntermediateDirectories: true)
      try original.write(to: URL(fileURLWithPath: scratchPath), options: .atomic)
    } catch {
      throw UserFacingError(
        "cannot write the lesson's model to \(scratchPath); set XDG_DATA_HOME to a folder you can write")
    }
  }

  package func noteSolved() { try? Data().write(to: URL(fileURLWithPath: workFolder + "/solved")) }

  package func progress(of run: ModelSession.Run, table: FindingTable) throws -> Progress {
    // A warning other than the one it teaches may be the price of the right answer, as in a lossy array.
    guard
      !table.groups.contains(where: {
        $0.count > 0 && ($0.kind == example.manifest.finding || $0.kind.severity == .error)
      }),
      let values = try run.runner.values(run.document, run.setup)
    else { return .hasFindings }
    if let missing = example.manifest.expect?.first(where: { !values.contains($0) }) {
      let path = missing.components(separatedBy: " = ")[0]
      let found =
        values.first { $0.hasPrefix(path + " = ") }
        ?? values.first { $0.hasSuffix(" = nil") && path.hasPrefix($0.dropLast(6)) }
      return .wrongValue(expected: missing, found: found)
    }
    guard example.manifest.mayCatchErrors != true else { return .solved }
    let steps = try run.runner.trace(run.document, run.setup, window: 0..<20_000, near: nil).steps
    return steps.contains { $0.outcome == .caught } ? .catchesErrors : .solved
  }
}
