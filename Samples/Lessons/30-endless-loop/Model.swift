import Foundation

struct Timeline: Decodable {
  var posts: [Post] = []

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    while !container.isAtEnd {
      if let post = try? container.decode(Post.self) {
        posts.append(post)
      }
    }
  }
}

struct Post: Decodable {
  let id: Int
  let text: String
}
