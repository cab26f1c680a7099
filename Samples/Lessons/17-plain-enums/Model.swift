import Foundation

struct Alert: Decodable {
  let region: String
  let level: Level
}

enum Level: Decodable {
  case minor, moderate, severe
}
