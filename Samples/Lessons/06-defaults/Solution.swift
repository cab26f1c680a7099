import Foundation

struct Track: Decodable {
  let title: String
  let seconds: Int
  var isSelected = false

  enum CodingKeys: CodingKey {
    case title, seconds
  }
}
