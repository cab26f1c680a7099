import Foundation

struct Ride: Decodable {
  let driver: String
  let booked: Date
  let arrived: Date

  enum CodingKeys: CodingKey {
    case driver, booked, arrived
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    driver = try container.decode(String.self, forKey: .driver)
    booked = try container.decode(Date.self, forKey: .booked)
    arrived = Date(timeIntervalSince1970: try container.decode(Double.self, forKey: .arrived) / 1000)
  }
}
