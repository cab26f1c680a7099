import Foundation

struct Sensor: Decodable {
  let name: String
  let low: Double
  let high: Double
  let mean: Double
}
