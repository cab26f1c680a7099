import Foundation

struct Timeline: Decodable {
  var posts: [Post] = []

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      let element = try container.superDecoder()
      if let post = try? Post(from: element) {
        posts.append(post)
      }
    }
  }
}

struct Post: Decodable {
  let id: Int
  let text: String
}
