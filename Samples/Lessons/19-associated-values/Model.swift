import Foundation

enum Command: Decodable {
  case play(String)
  case seek(seconds: Int)
  case pause
}
