import Foundation

class Vehicle: Decodable {
  let plate: String
}

final class Van: Vehicle {
  let payload: Int

  private enum CodingKeys: CodingKey {
    case payload
  }

  required init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    payload = try container.decode(Int.self, forKey: .payload)
    try super.init(from: decoder)
  }
}
