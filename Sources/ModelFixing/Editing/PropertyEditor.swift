import CodascopeBasics
import DecodingDiagnostics
import SwiftSources
import SwiftSyntax

/// Changes how a type reads one of its keys.
struct PropertyEditor {
  private(set) var draft: Draft
  /// What the rest of the app may have to be changed for.
  private(set) var consequences: [Consequence] = []
  private let definition: TypeDefinition
  private let key: String
  /// Whether the remedy is for the elements of the property.
  private let isElement: Bool

  init(key: String, isElement: Bool, of definition: TypeDefinition, in draft: Draft) {
    self.key = key
    self.isElement = isElement
    self.definition = definition
    self.draft = draft
  }

  private func outline() throws(UserFacingError) -> TypeOutline { try TypeOutline(definition, in: draft) }

  mutating func apply(_ remedy: Remedy) throws(UserFacingError) {
    switch remedy {
    case .renameKey(let other): try rename(to: other)
    case .alsoRead(let path): try alsoRead(path)
    case .makeOptional: try makeOptional()
    case .useInitialValue: try useInitialValue()
    case .readThrough(let adapter): try read(through: adapter)
    case .retype(let other): try retype { _ in other }
    case .makeList:
      try retype { "[\($0)]" }
      try read(through: .oneOrMany)
    default: throw UserFacingError("this takes a change by hand; codascope check shows it")
    }
  }

  /// The reads of the key, once the initializer has been written out.
  private mutating func explicitReads() throws(UserFacingError) -> [KeyedRead] {
    if try outline().property(for: key)?.wrapper != nil { throw UserFacingError("a property wrapper reads it") }
    draft.apply(try SynthesisWriter(type: outline()).codingKeys())
    draft.apply(try SynthesisWriter(type: outline()).initializer())
    let reads = try outline().reads(of: key)
    guard !reads.isEmpty else { throw UserFacingError("init(from:) does not read it with a plain decode call") }
    return reads
  }

  private mutating func rename(to other: String) throws(UserFacingError) {
    draft.apply(try SynthesisWriter(type: outline()).codingKeys())
    guard let keyCase = try outline().cases(for: key).first else {
      throw UserFacingError("no enum of keys has a case for it")
    }
    let file = keyCase.file
    let element = keyCase.element
    var edits = [
      element.rawValue.map { file.replacing($0.value, with: other.swiftLiteral) }
        ?? file.inserting(" = " + other.swiftLiteral, after: element.name)
    ]
    if let first = keyCase.enumeration.inheritanceClause?.inheritedTypes.first,
      first.type.trimmedDescription != "String"
    {
      edits.append(file.inserting("String, ", at: first.trimmedBytes.lowerBound))
    }
    draft.apply(edits)
    if definition.isEncodable { consequences.append(.encodedKey(type: definition.name, old: key, new: other)) }
  }

  private mutating func alsoRead(_ path: [String]) throws(UserFacingError) {
    let keyType = draft.addHelper(
      named: RemedyCode.keyTypeName, to: try explicitReads()[0].file.path, needsFoundation: false,
      declaration: RemedyCode.keyType(named:))
    let type = try outline()
    let parameter = type.decodingInitializer?.syntax.signature.parameterClause.parameters.first
    let decoder = (parameter?.secondName ?? parameter?.firstName)?.text ?? "decoder"
    draft.apply(
      type.reads(of: key).map { read in
        let own = read.chain.trimmedDescription
        let tail = String(
          decoding: read.file.bytes[read.call.trimmedBytes.upperBound..<read.chain.trimmedBytes.upperBound],
          as: UTF8.self)
        let call = "\(read.method.text)(\(read.typeExpression.trimmedDescription).self"
        let other =
          RemedyCode.read(along: path, call: call, from: decoder, keyType: keyType).joined(separator: "\n    ") + tail
        let branches = read.file.lines(of: "  ? \(own)\n  : \(other)", indentedBy: read.file.indentation(of: read.call))
        let choice =
          "\(read.container.trimmedDescription).contains(\(read.key.expression.trimmedDescription))\(branches)"
        let standsAlone =
          read.chain.parent?.is(TryExprSyntax.self) == true
          && read.chain.lastToken(viewMode: .sourceAccurate)
            == read.call.ancestorStatement?.lastToken(viewMode: .sourceAccurate)
        return read.file.replacing(read.chain, with: standsAlone ? choice : "(\(choice))")
      })
  }

  private mutating func useInitialValue() throws(UserFacingError) {
    guard let property = try outline().property(for: key), !property.isFixed,
      let value = property.binding.initializer?.value, !value.is(NilLiteralExprSyntax.self)
    else {
      throw UserFacingError("it has no initial value")
    }
    let reads = try explicitReads().filter(\.isRequired)
    draft.apply(
      reads.flatMap { $0.makingOptional + [$0.file.inserting(" ?? " + value.trimmedDescription, after: $0.chain)] })
  }

  private mutating func makeOptional() throws(UserFacingError) {
    if isElement { return try retype { $0 + "?" } }
    try changeDeclaredType { $0.wrapped == nil ? $0.trimmedDescription + "?" : $0.trimmedDescription }
    draft.apply(try outline().reads(of: key).flatMap(\.makingOptional))
  }

  private mutating func retype(_ replace: (String) -> String) throws(UserFacingError) {
    let isElement = isElement
    try changeDeclaredType { $0.spelling(isElement: isElement, replacingSubjectWith: replace) }
    draft.apply(
      try outline().reads(of: key).map {
        $0.file.replacing(
          $0.typeExpression, with: $0.type.spelling(isElement: isElement, replacingSubjectWith: replace))
      })
  }

  /// Changes the parameters that set the property too.
  private mutating func changeDeclaredType(_ change: (TypeSyntax) -> String) throws(UserFacingError) {
    let type = try outline()
    guard let property = type.property(for: key), let old = property.type else {
      throw UserFacingError("no stored property takes its value as it is read")
    }
    let new = change(old)
    guard new != old.trimmedDescription else { return }
    guard property.wrapper == nil else { throw UserFacingError("a property wrapper reads it") }
    guard property.variable.bindings.count == 1 else {
      throw UserFacingError("\(property.name) shares its declaration with another property")
    }
    let file = type.declaration.file
    var edits = [
      property.binding.typeAnnotation.map { file.replacing($0.type, with: new) }
        ?? file.inserting(": " + new, after: property.binding.pattern)
    ]
    for (file, initializer) in type.initializers {
      // A syntax collection's own filter makes a new tree, whose nodes no longer have their places in the file.
      let parameters = Array(initializer.signature.parameterClause.parameters).filter {
        ($0.secondName ?? $0.firstName).bareText == property.name
          && $0.type.trimmedDescription == old.trimmedDescription
      }
      edits += parameters.map { file.replacing($0.type, with: new) }
    }
    draft.apply(edits)
    consequences.append(.propertyType("\(definition.name).\(property.name)", old: old.trimmedDescription, new: new))
  }

  private mutating func read(through adapter: Adapter) throws(UserFacingError) {
    let isElement = isElement
    // The initializer is written out first, so that a key which was required still is.
    let path = try explicitReads()[0].file.path
    if adapter.givesOptional {
      try changeDeclaredType { type in
        let isOptional =
          isElement ? type.subject(isElement: true).parent?.is(OptionalTypeSyntax.self) == true : type.wrapped != nil
        return isOptional ? type.trimmedDescription : type.spelling(isElement: isElement) { $0 + "?" }
      }
    }
    let name = draft.addHelper(
      named: adapter.name, to: path, needsFoundation: adapter.needsFoundation, declaration: adapter.declaration(named:))
    var edits: [TextEdit] = []
    for read in try outline().reads(of: key) {
      let wrapped = read.type.spelling(isElement: isElement) { adapter.type(reading: $0, named: name) }
      guard !read.typeExpression.trimmedDescription.contains(name) else { continue }
      edits.append(read.file.replacing(read.typeExpression, with: wrapped))
      edits.append(
        read.accessing(
          read.type.mapping(isElement: isElement, accessor: adapter.accessor),
          givesOptional: adapter.givesOptional && !isElement))
    }
    draft.apply(edits)
  }
}

extension FunctionCallExprSyntax {
  fileprivate var ancestorStatement: Syntax? {
    sequence(first: Syntax(self), next: \.parent).first { $0.is(CodeBlockItemSyntax.self) }
  }
}
