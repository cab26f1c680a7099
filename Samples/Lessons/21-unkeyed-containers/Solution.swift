import Foundation

struct Trail: Decodable {
  let name: String
  let points: [Point]
}

struct Point: Decodable {
  let latitude: Double
  let longitude: Double
  let altitude: Double?

  init(from decoder: any Decoder) throws {
    var container = try decoder.unkeyedContainer()
    longitude = try container.decode(Double.self)
    latitude = try container.decode(Double.self)
    altitude = try container.decodeIfPresent(Double.self)
  }
}
