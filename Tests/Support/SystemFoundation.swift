import Foundation

/// How the Foundation that runs the tests behaves. On a Mac it comes with the system, not with the compiler.
package enum SystemFoundation {
  /// From Swift 6.2 and macOS 26.
  package static let acceptsFractionalSeconds: Bool = {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .iso8601
    return (try? decoder.decode(Date.self, from: Data(#""2025-01-01T00:00:00.5Z""#.utf8))) != nil
  }()
}
