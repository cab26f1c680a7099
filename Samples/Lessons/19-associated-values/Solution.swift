import Foundation

enum Command: Decodable {
  case play(String)
  case seek(seconds: Int)
  case pause

  enum PlayCodingKeys: String, CodingKey {
    // swift-format-ignore: AlwaysUseLowerCamelCase
    case _0 = "track"
  }

  enum SeekCodingKeys: String, CodingKey {
    case seconds = "secs"
  }
}
