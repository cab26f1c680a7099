import Foundation

struct Visit: Decodable {
  let path: String
  let referrer: String?
}
