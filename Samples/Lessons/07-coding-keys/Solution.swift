import Foundation

struct Visit: Decodable {
  let path: String
  let referrer: String

  enum CodingKeys: String, CodingKey {
    case path
    case referrer = "referer"
  }
}
