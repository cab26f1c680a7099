import DecodingDiagnostics
import Foundation
import JSONDocument
import Platform

/// The worker's descriptors. Its standard output leads nowhere, so a model may print freely.
enum WorkerChannel {
  static let orders: Descriptor = Descriptor(3)
  static let replies: Descriptor = Descriptor(4)
  static let crashRecord: Descriptor = Descriptor(5)
}

struct ChannelClosed: Error {}

// Both ends are the same executable, so plain values can travel as their bytes.
extension Descriptor {
  func send<Element: BitwiseCopyable>(_ elements: [Element]) throws {
    try withUnsafeBytes(of: elements.count) { try write($0) }
    try elements.withUnsafeBytes { try write($0) }
  }

  func receive<Element: BitwiseCopyable>(_ type: Element.Type) throws -> [Element] {
    var count = 0
    try withUnsafeMutableBytes(of: &count) { try fill($0) }
    guard count >= 0, count <= Limit.maximumSize else { throw ChannelClosed() }
    return try [Element](unsafeUninitializedCapacity: count) { elements, filled in
      try fill(UnsafeMutableRawBufferPointer(UnsafeMutableBufferPointer(rebasing: elements[..<count])))
      filled = count
    }
  }

  private func fill(_ buffer: UnsafeMutableRawBufferPointer) throws {
    var filled = 0
    while filled < buffer.count {
      let count = try read(into: UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]))
      guard count > 0 else { throw ChannelClosed() }
      filled += count
    }
  }

  func send(message: some Encodable) throws { try send(Array(JSONEncoder().encode(message))) }

  func receive<Message: Decodable>(message type: Message.Type) throws -> Message {
    try DiagnosingDecoder().decode(type, from: Data(receive(UInt8.self)))
  }
}
