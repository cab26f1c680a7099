import Foundation

struct Photo: Decodable {
  let ownerID: Int
  let imageURL: URL
  let likeCount: Int

  enum CodingKeys: String, CodingKey {
    case ownerID = "ownerId"
    case imageURL = "imageUrl"
    case likeCount
  }
}
