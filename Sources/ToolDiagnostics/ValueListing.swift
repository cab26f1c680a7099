import CodascopeBasics
import DecodingDiagnostics
import Foundation
import JSONDocument

extension DiagnosisRequest {
  /// The decoded value as one line a leaf, such as `items[0].id = 41`, so that it can be compared with what
  /// was intended. A `?` follows a value inside an optional. Nil if there are errors.
  package func listValues() -> [String]? {
    guard case .success(let value) = run().outcome else { return nil }
    var lines: [String] = []
    Self.list(value, path: "", suffix: "", depth: 0, into: &lines)
    return lines
  }

  private static func list(_ value: Any, path: String, suffix: String, depth: Int, into lines: inout [String]) {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional {
      guard let wrapped = mirror.children.first?.value else { return lines.append("\(path) = nil") }
      return list(wrapped, path: path, suffix: "?", depth: depth, into: &lines)
    }
    let children = depth < 32 && leafText(of: value) == nil ? children(of: mirror) : []
    guard !children.isEmpty else {
      return lines.append(
        "\(path.isEmpty ? "value" : path) = \(leafText(of: value) ?? emptyText(of: value, mirror))\(suffix)")
    }
    for (step, child) in children {
      list(
        child, path: path.isEmpty && step.hasPrefix(".") ? String(step.dropFirst()) : path + step, suffix: suffix,
        depth: depth + 1, into: &lines)
    }
  }

  private static func leafText(of value: Any) -> String? {
    switch value {
    case let text as String: text.jsonQuoted
    case let date as Date: date.utcText
    case let data as Data: "bytes \(Array(data))"
    case is URL, is Decimal, is UUID: "\(value)"
    default: nil
    }
  }

  private static func emptyText(of value: Any, _ mirror: Mirror) -> String {
    mirror.displayStyle == .enum ? ".\(value)" : "\(value)"
  }

  private static func children(of mirror: Mirror) -> [(step: String, value: Any)] {
    switch mirror.displayStyle {
    case .collection: return mirror.children.enumerated().map { ("[\($0)]", $1.value) }
    case .set: return mirror.children.map(\.value).sorted { "\($0)" < "\($1)" }.enumerated().map { ("[\($0)]", $1) }
    case .dictionary:
      let pairs = mirror.children.map { Mirror(reflecting: $0.value).children.map(\.value) }
      return pairs.map { ("[\(leafText(of: $0[0]) ?? "\($0[0])")]", $0[1]) }.sorted { $0.0 < $1.0 }
    default:
      let own = mirror.children.map { label, value -> (step: String, value: Any) in
        // A property wrapper is listed as the property it wraps.
        let wrapped = label?.hasPrefix("_") == true ? Mirror(reflecting: value).descendant("wrappedValue") : nil
        return ("." + (label ?? "").drop { $0 == "." || (wrapped != nil && $0 == "_") }, wrapped ?? value)
      }
      return (mirror.superclassMirror.map(children) ?? []) + own
    }
  }
}
