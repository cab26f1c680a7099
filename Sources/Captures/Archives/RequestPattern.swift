import Foundation
import Platform

/// `[METHOD ]PATH`, in which `*` stands for any text.
package struct RequestPattern: Sendable {
  let method: String?
  private let path: Wildcard

  package init(_ text: String) {
    let words = text.split(separator: " ", maxSplits: 1).map(String.init)
    let first = words.first ?? ""
    // A word that stands alone is a method only in capitals, as it could also be a path.
    let hasMethod = !first.isEmpty && first.allSatisfy(\.isLetter) && (words.count == 2 || first == first.uppercased())
    method = hasMethod ? first.uppercased() : nil
    let rest = hasMethod ? words.dropFirst().first ?? "*" : text
    path = Wildcard(literal: Self.path(in: rest), keeping: "*")
  }

  package func matches(_ exchange: HTTPArchive.Exchange, acrossSlashes: Bool) -> Bool {
    guard method == nil || method == exchange.method else { return false }
    return path.matches(path: exchange.path, acrossSlashes: acrossSlashes || path.text.hasPrefix("*"))
  }

  private static func path(in text: String) -> String {
    if text.contains("://") || text.hasPrefix("/") { return HTTPArchive.path(of: text) }
    return text.hasPrefix("*") ? text : "/" + text
  }
}
