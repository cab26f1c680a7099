import Foundation

struct Cafe: Decodable {
  let name: String
  let street: String
  let city: String

  enum CodingKeys: CodingKey {
    case name, address
  }

  enum AddressKeys: CodingKey {
    case street, city
  }

  init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    name = try container.decode(String.self, forKey: .name)
    let address = try container.nestedContainer(keyedBy: AddressKeys.self, forKey: .address)
    street = try address.decode(String.self, forKey: .street)
    city = try address.decode(String.self, forKey: .city)
  }
}
