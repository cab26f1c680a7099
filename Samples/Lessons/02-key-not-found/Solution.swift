import Foundation

struct Member: Decodable {
  let id: Int
  let name: String
  let nickname: String?
}
