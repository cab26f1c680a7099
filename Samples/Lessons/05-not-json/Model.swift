import Foundation

struct Settings: Decodable {
  let theme: String
  let fontSize: Int
  let plugins: [String]
}
