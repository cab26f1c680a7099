import Foundation
import JSONDocument

extension Session {
  /// Every read of a value starts here. Inlining folds the tests of `Value` where the type is known, and
  /// leaves plainly spelled strings, numbers and Booleans a short path.
  @inline(__always)
  func read<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value {
    if _fastPath(request.site.exists && tracer == nil) {
      let node = request.site.node
      if Value.self == String.self {
        if document.kind(of: node) == .string, document.spelling(of: node) != .odd, admit(.string, request) {
          return reinterpret(document.string(at: node))
        }
      } else if Value.self == Int.self {
        if let value: Int = plainInteger(at: node), admit(.int, request) { return reinterpret(value) }
      } else if Value.self == Double.self {
        if let value: Double = plainFloat(at: node), inquiry == nil || value.magnitude < 0x1p53, admit(.double, request)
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
  private func admit(_ plan: PlanTable.Common, _ request: Request) -> Bool {
    inquiry?.admitPlainRead(plan.rawValue, request) ?? true
  }

  @inline(__always)
  func readIfPresent<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value? {
    var request = request
    request.isOptional = true
    guard kind(at: request.site) == .null else { return try read(type, request) }
    if inquiry != nil || tracer != nil { noteNil(type, request) }
    return nil
  }

  @inline(never)
  private func noteNil(_ type: Any.Type, _ request: Request) {
    inquiry?.noteNil(plans.plan(for: type), request)
    tracer?.record(.decode(type), request, result: "nil")
  }

  @inline(never)
  func readAny<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value {
    if request.route == .keyed { levels[request.depth].keyType = request.keyType }
    if inquiry == nil, tracer == nil, request.site.exists, plans.isKnownModel(type) {
      return try Value(from: decoder(for: request))
    }
    return try readByPlan(type, request)
  }

  @inline(never)
  private func readByPlan<Value: Decodable>(_ type: Value.Type, _ request: Request) throws -> Value {
    if _slowPath(request.depth >= 8), stack.isSpent(before: request.site.node, in: document) {
      return try stack.extended { try readByPlan(type, request) }
    }
    let plan = plans.plan(for: type)
    if let inquiry { return try inquiry.read(plan, request, in: self) { try value(type, plan, request) } }
    if let tracer { return try tracer.follow(.decode(type), request) { try value(type, plan, request) } }
    return try value(type, plan, request)
  }

  @inline(__always)
  private func value<Value: Decodable>(_ type: Value.Type, _ plan: Plan, _ request: Request) throws -> Value {
    let site = request.site
    guard site.exists || request.route == .direct else { throw absence(request, wanting: type) }
    switch plan.form {
    case .string: return reinterpret(try string(at: site))
    case .bool: return reinterpret(try bool(at: site))
    case .int: return reinterpret(try integer(Int.self, at: site))
    case .double: return reinterpret(try float(Double.self, at: site))
    case .float: return reinterpret(try float(Float.self, at: site))
    case .otherInteger: return try otherInteger(type, at: site)
    case .decimal: return reinterpret(try decimal(at: site))
    case .url: return reinterpret(try url(at: site))
    case .date: return reinterpret(try date(request))
    case .data: return reinterpret(try data(request))
    case .uuid:
      if tracer == nil, let uuid = plainText(at: site)?.plainUUID { return reinterpret(uuid) }
    case .elements:
      if let elements = plan.elements, tracer == nil || elements.needsDecodersHelp(settings) {
        return try elements.decodeElements(as: type, self, request)
      }
    case .model, .object, .array: break
    }
    return try Value(from: decoder(for: request))
  }

  @inline(__always)
  func decoder(for request: Request) -> NodeDecoder {
    NodeDecoder(session: self, site: request.site, depth: request.depth)
  }
}
