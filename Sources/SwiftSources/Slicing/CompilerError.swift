/// An error as the compiler reported it.
package struct CompilerError: Codable, Hashable, Sendable {
  package let file: String
  package let line: Int
  package let column: Int
  package let message: String
  package var notes: [CompilerError] = []

  package init(file: String, line: Int, column: Int, message: String) {
    self.file = file
    self.line = line
    self.column = column
    self.message = message
  }
}
