import Foundation

struct Forecast: Codable {
  let stationName: String
  let issuedAt: Date
  let days: [Day]
}

struct Day: Codable {
  let sunrise: Date
  let highCelsius: Double
  let lowCelsius: Double
  let rainChance: Double?
}

struct Station: Codable {
  let stationName: String
  let altitudeMetres: Int
}
