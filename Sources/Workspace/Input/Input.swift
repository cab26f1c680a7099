import Captures
import CodascopeBasics
import Foundation
import JSONDocument

/// One document that a file stands for: the file itself, or one response of a HAR file.
package struct Input: Sendable {
  package let name: String
  /// Bodies are decoded only when they are asked for, as an archive may have thousands.
  package let read: @Sendable () throws(UserFacingError) -> Document

  package static func all(at path: String, _ choices: Choices) throws(UserFacingError) -> [Input] {
    try all(
      in: DocumentReader.read(path: path, dialect: choices.dialect(for: path)),
      named: DocumentReader.displayName(of: path), choices)
  }

  package static func all(in file: Document, named name: String, _ choices: Choices) throws(UserFacingError) -> [Input]
  {
    if choices.takesBodies, name.lowercased().hasSuffix(".har"), let fault = file.faults.first {
      guard file.text.count > 0 else { throw UserFacingError("\(name) is empty; export it again") }
      // An excerpt of the broken line could show a header.
      var lines = LineMap(file)
      throw UserFacingError(
        "\(name):\(lines.location(at: fault.offset).line): the archive is not whole JSON; export it again")
    }
    guard choices.takesBodies, let archive = HTTPArchive(file) else {
      guard choices.requestPattern == nil else {
        throw UserFacingError("--request is for HAR files, and \(name) is not one")
      }
      return [Input(name: name) { choices.prepared(file) }]
    }
    let exchanges = archive.exchanges(matching: choices.requestPattern.map(RequestPattern.init))
    guard !exchanges.isEmpty else {
      let routes = archive.exchanges(matching: nil).map(\.route).withoutRepeats
      let advice =
        routes.isEmpty
        ? ""
        : "; it has " + routes.prefix(5).joined(separator: ", ")
          + (routes.count > 5 ? " and \(routes.count - 5) more" : "")
      throw UserFacingError(
        "\(name) has no " + (choices.requestPattern.map { "request like \($0)" } ?? "JSON response") + advice)
    }
    return exchanges.map { Input($0, of: archive, named: name, choices) }
  }

  /// Each file is read only when its turn comes, and one that cannot be gives its error then.
  package static func all(
    at paths: [String], _ choices: Choices,
    reading inputs: @escaping (String, Choices) throws(UserFacingError) -> [Input] = all(at:_:)
  ) -> some Sequence<Input> {
    AnySequence(paths).lazy.flatMap { path -> [Input] in
      do throws(UserFacingError) { return try inputs(path, choices) } catch {
        return [Input(name: path) { () throws(UserFacingError) in throw error }]
      }
    }
  }

  package init(name: String, read: @escaping @Sendable () throws(UserFacingError) -> Document) {
    self.name = name
    self.read = read
  }

  /// The sound documents of several inputs, as the records of one.
  package static func joined(_ inputs: [Input]) throws(UserFacingError) -> Document {
    guard inputs.count > 1 else { return try inputs[0].read() }
    var text = Data()
    for document in inputs.compactMap({ try? $0.read() }) where document.faults.isEmpty {
      for top in document.tops {
        text += (document.json(of: top, indented: false) + "\n").utf8
      }
    }
    guard !text.isEmpty else { throw UserFacingError("none of those responses has a body of JSON") }
    var dialect = Dialect()
    dialect.isLines = true
    return Document(text, dialect: dialect)
  }
}

extension Input {
  package init(_ exchange: HTTPArchive.Exchange, of archive: HTTPArchive, named archiveName: String, _ choices: Choices)
  {
    self.init(name: "\(archiveName) #\(exchange.number) \(exchange.title)") { () throws(UserFacingError) in
      choices.prepared(try archive.body(of: exchange, as: choices.dialect(for: "")))
    }
  }
}

extension Choices {
  /// Without the wrappers that these choices call for taking away.
  package func prepared(_ document: Document) -> Document {
    let clean = Unwrapper.withoutCaptureWrappers(document)
    return (unwraps ? Unwrapper.unwrapped(clean, at: pointer) : nil) ?? clean
  }
}
