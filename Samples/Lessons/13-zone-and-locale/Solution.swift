import Foundation

struct Concert: Decodable {
  let title: String
  let starts: Date
}

func makeDecoder() -> JSONDecoder {
  let formatter = DateFormatter()
  formatter.locale = Locale(identifier: "fr_FR")
  formatter.timeZone = TimeZone(identifier: "Europe/Paris")
  formatter.dateFormat = "d MMMM yyyy HH:mm"
  let decoder = JSONDecoder()
  decoder.dateDecodingStrategy = .formatted(formatter)
  return decoder
}
