import Foundation
import JSONDocument

extension Session {
  /// Every read of a value starts here. Inlining folds the tests of `Value` where the type is known, and
  /// leaves plainly spelled strings, numbers and Booleans a short path.
  @inline(__always)
  func read<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value {
    if _fastPath(request.target.exists && tracer == nil) {
      let node = request.target.node
      if Value.self == String.self {
        if document.kind(of: node) == .string, document.spelling(of: node) != .odd, admit(.string, request) {
          return reinterpret(document.string(at: node))
        }
      } else if Value.self == Int.self {
        if let value: Int = scalars.plainInteger(at: node), admit(.int, request) { return reinterpret(value) }
      } else if Value.self == Double.self {
        if let value: Double = scalars.plainFloat(at: node), recorder == nil || value.magnitude < 0x1p53,
          admit(.double, request)
        {
          return reinterpret(value)
        }
      } else if Value.self == Bool.self {
        let kind = document.kind(of: node)
        if kind == .true || kind == .false, admit(.bool, request) { return reinterpret(kind == .true) }
      }
    }
    return try readAny(type, request)
  }

  @inline(__always)
  private func admit(_ info: TypeTable.Common, _ request: Request) -> Bool {
    recorder?.admitPlainRead(info.rawValue, request) ?? true
  }

  @inline(__always)
  func readIfPresent<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value? {
    var request = request
    request.isOptional = true
    guard kind(at: request.target) != .null else {
      if recorder != nil || tracer != nil { noteNil(type, request) }
      return nil
    }
    do {
      return try read(type, request)
    } catch {
      guard recorder?.frame.run?.takeNilStandIn() == true else { throw error }
      return nil
    }
  }

  @inline(never)
  private func noteNil(_ type: Any.Type, _ request: Request) {
    recorder?.noteNil(types.info(for: type), request)
    tracer?.record(.decode(type), request, result: "nil")
  }

  @inline(never)
  func readAny<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value {
    if request.route == .keyed { levels[request.depth].keyType = request.keyType }
    if recorder == nil, tracer == nil, request.target.exists, types.isKnownModel(type) {
      return try Value(from: decoder(for: request))
    }
    return try readByForm(type, request)
  }

  @inline(never)
  private func readByForm<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value {
    let info = types.info(for: type)
    if let recorder { return try recorder.read(info, request, in: self) { try value(type, info, request) } }
    if let tracer { return try tracer.follow(.decode(type), request) { try value(type, info, request) } }
    return try value(type, info, request)
  }

  @inline(__always)
  func value<Value: Decodable>(_ type: Value.Type, _ info: TypeInfo, _ request: Request) throws -> Value {
    let target = request.target
    guard target.exists || request.route == .direct else { throw errors.absence(request, wanting: type) }
    switch info.form {
    case .string: return reinterpret(try scalars.string(at: target))
    case .bool: return reinterpret(try scalars.bool(at: target))
    case .int: return reinterpret(try scalars.integer(Int.self, at: target))
    case .double: return reinterpret(try scalars.float(Double.self, at: target))
    case .float: return reinterpret(try scalars.float(Float.self, at: target))
    case .otherInteger: return try scalars.otherInteger(type, at: target)
    case .decimal: return reinterpret(try scalars.decimal(at: target))
    case .url: return reinterpret(try scalars.url(at: target))
    case .date: return reinterpret(try scalars.date(request))
    case .data: return reinterpret(try scalars.data(request))
    case .uuid:
      if tracer == nil, let uuid = scalars.plainText(at: target)?.plainUUID { return reinterpret(uuid) }
    case .elements:
      if let elements = info.elements, tracer == nil || elements.needsDecodersHelp(settings) {
        return try elements.decodeElements(as: type, self, request)
      }
    case .model, .object, .array: break
    }
    return try Value(from: decoder(for: request))
  }

  @inline(__always)
  func decoder(for request: Request) -> NodeDecoder {
    NodeDecoder(session: self, target: request.target, depth: request.depth)
  }
}
