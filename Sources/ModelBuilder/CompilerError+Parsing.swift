import CodascopeBasics
import Foundation
import SwiftSources

extension CompilerError {
  /// The errors in the compiler's output that are about the user's code.
  ///
  /// One inside a macro's expansion or a system module takes the place of its first note that is not.
  static func parse(_ output: String, generatedWith prefix: String) -> [CompilerError] {
    var errors: [CompilerError] = []
    for line in output.split(separator: "\n") {
      if let error = CompilerError(line, severity: "error") {
        errors.append(error)
      } else if let note = CompilerError(line, severity: "note"), !errors.isEmpty {
        errors[errors.count - 1].notes.append(note)
      }
    }
    let placed: [CompilerError] = errors.compactMap { error in
      if error.isInUserCode(generatedWith: prefix) { return error }
      return error.notes.first { $0.isInUserCode(generatedWith: prefix) }.map {
        CompilerError(file: $0.file, line: $0.line, column: $0.column, message: error.message)
      }
    }
    // Several processes report in the order in which they end.
    return placed.sorted { ($0.file, $0.line, $0.column) < ($1.file, $1.line, $1.column) }
  }

  /// Reads `file:line:column: severity: message`.
  private init?(_ text: Substring, severity: String) {
    guard let marker = text.range(of: ": \(severity): ") else { return nil }
    let parts = text[..<marker.lowerBound].split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count > 2, let line = Int(parts[parts.count - 2]), let column = Int(parts[parts.count - 1]) else {
      return nil
    }
    self.init(
      file: parts.dropLast(2).joined(separator: ":"), line: line, column: column,
      message: String(text[marker.upperBound...]))
  }

  private func isInUserCode(generatedWith prefix: String) -> Bool {
    line > 0 && !file.lastPathPart.hasPrefix(prefix) && !file.contains("@__swiftmacro")
      && !file.hasSuffix(".swiftinterface")
  }
}
