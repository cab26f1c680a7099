import Foundation

struct Photo: Decodable {
  let ownerID: Int
  let imageURL: URL
  let likeCount: Int

  enum CodingKeys: String, CodingKey {
    case ownerID
    case imageURL = "image_url"
    case likeCount
  }
}
