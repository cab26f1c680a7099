import Foundation

struct Trail: Decodable {
  let name: String
  let points: [Point]
}

struct Point: Decodable {
  let latitude: Double
  let longitude: Double
  let altitude: Double?
}
