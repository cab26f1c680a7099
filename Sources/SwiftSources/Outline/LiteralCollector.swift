import SwiftParser
import SwiftSyntax

/// Gathers the texts and integers that code may compare a value with.
final class LiteralCollector: SyntaxVisitor {
  private var literals: [String] = []

  static func literals(in node: some SyntaxProtocol) -> [String] {
    let collector = LiteralCollector(viewMode: .sourceAccurate)
    collector.walk(node)
    return collector.literals
  }

  override func visit(_ node: ThrowStmtSyntax) -> SyntaxVisitorContinueKind { .skipChildren }

  /// A labelled literal is a key, a format or a message.
  override func visit(_ node: LabeledExprSyntax) -> SyntaxVisitorContinueKind {
    node.label != nil && node.expression.is(StringLiteralExprSyntax.self) ? .skipChildren : .visitChildren
  }

  override func visit(_ node: StringLiteralExprSyntax) -> SyntaxVisitorContinueKind {
    if let text = node.representedLiteralValue, text.utf8.count <= 40 { literals.append(text) }
    return .skipChildren
  }

  override func visitPost(_ node: IntegerLiteralExprSyntax) {
    let sign = node.parent?.as(PrefixOperatorExprSyntax.self)?.operator.text == "-" ? "-" : ""
    literals.append(sign + node.literal.text.filter { $0 != "_" })
  }
}
