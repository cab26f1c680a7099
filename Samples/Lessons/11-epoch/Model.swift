import Foundation

struct Backup: Decodable {
  let volume: String
  let finished: Date
}
