import Foundation

struct Concert: Decodable {
  let title: String
  let starts: Date
}

func makeDecoder() -> JSONDecoder {
  let formatter = DateFormatter()
  formatter.locale = Locale(identifier: "en_US_POSIX")
  formatter.timeZone = TimeZone(identifier: "UTC")
  formatter.dateFormat = "d MMMM yyyy HH:mm"
  let decoder = JSONDecoder()
  decoder.dateDecodingStrategy = .formatted(formatter)
  return decoder
}
