import CodascopeBasics
import DecodingDiagnostics
import JSONDocument

/// Takes away the remedies that would only hide a fault, or that the samples already speak against.
struct HonestyCheck {
  /// Keys that objects of every kind have, in their loose spelling.
  private static let commonKeys: Set<String> = [
    "id", "uuid", "key", "name", "title", "description", "type", "kind", "status", "state", "url", "createdat",
    "updatedat",
  ]
  /// Keys under which an object keeps more about itself.
  private static let envelopeKeys: Set<String> = [
    "data", "attributes", "properties", "fields", "details", "info", "meta", "metadata", "node", "result", "payload",
  ]

  /// Of the sources as they now are, for every sample.
  let reports: [FileReport]

  func applied(to original: Fault) -> Fault {
    var fault = original
    if fault.group.cause == .errorEnvelope {
      fault.obstacle = "this is an error response, which the model should not be made to fit"
    }
    if fault.group.cause.concernsDates, fault.remedies.isEmpty {
      fault.obstacle =
        "the values do not settle the form of these dates; codascope suggest lists the --dates that read them"
    }
    if fault.group.cause == .ownError, fault.remedies.isEmpty {
      fault.obstacle = "the model's own code refuses this value, so only you can say what it should become"
    }
    var isAbsent = fault.group.cause == .absent
    if case .nested(let parent) = fault.group.cause, isKeyBeside(parent, fault) {
      // Other objects have the key beside that one, so what it holds under the same name is something else.
      isAbsent = true
      fault.remedies = [.useInitialValue, .makeOptional]
    }
    if case .nested(let parent) = fault.group.cause, !isAbsent, mayDescribeSomethingElse(parent, fault) {
      fault.remedies = []
      fault.obstacle = "the key of that name under \(parent.jsonQuoted) may belong to something else"
    }
    if isAbsent, let reason = reasonToDoubtAbsence(of: fault) {
      // The read of a property that is optional already may still be mended.
      fault.mayChangeType = false
      fault.obstacle = reason
    }
    if fault.remedies.contains(where: Self.isRename), isKeyStillUsed(by: fault) {
      fault.remedies.removeAll(where: Self.isRename)
    }
    return fault
  }

  private static func isRename(_ remedy: Remedy) -> Bool { if case .renameKey = remedy { true } else { false } }

  /// An order that lacks its `id` must not be given its customer's. Keys that move under another tend to move together.
  private func mayDescribeSomethingElse(_ parent: String, _ fault: Fault) -> Bool {
    let report = reports[fault.sample]
    guard Self.commonKeys.contains((fault.group.subject.key ?? "").looseSpelling),
      !Self.envelopeKeys.contains(parent.looseSpelling)
    else { return false }
    let moved = report.table.groups.filter {
      $0.cause == fault.group.cause && $0.subject.owner == fault.group.subject.owner
    }
    return moved.count == 1
  }

  private func reasonToDoubtAbsence(of fault: Fault) -> String? {
    let report = reports[fault.sample]
    let document = report.document
    let errors = report.table.occurrences.filter { report.table.group(of: $0).kind == .keyNotFound }
    let missingCounts = Dictionary(grouping: errors, by: \.node).mapValues(\.count)
    let wanted = (fault.group.subject.key ?? "").looseSpelling
    for object in fault.nodes.prefix(200) {
      let members = Array(document.children(of: object).prefix(400))
      let unread = members.filter { report.table.readings.isUntouched($0) }
      if members.count - unread.count < missingCounts[object, default: 0] {
        return
          "the object lacks most of what \(fault.group.subject.owner ?? "the model") needs, so it is probably something else"
      }
      let namesake = unread.compactMap(document.key(of:)).first { key in
        let loose = key.looseSpelling
        return min(loose.count, wanted.count) >= 4
          && (loose.contains(wanted) || wanted.contains(loose)
            || loose.editDistance(to: wanted, limit: wanted.count / 4) != nil)
      }
      if let namesake, !isKeyBeside(namesake, fault) {
        return "it may have been renamed to \(namesake.jsonQuoted), which nothing reads"
      }
    }
    return nil
  }

  /// The objects of the fault's type that do have its key.
  private func objectsWithKey(of fault: Fault) -> [(document: Document, object: Node)] {
    reports.flatMap { report in
      let document = report.document
      let readings = report.table.readings
      let objects = (0..<min(document.containerCount, 200_000)).lazy.map(document.container(numbered:)).filter {
        object in
        readings.bareTypeName(of: object) != nil
          && readings.owner(of: object, in: document) == fault.group.subject.owner
          && document.children(of: object).contains {
            readings.codingName(of: $0, in: object, document) == fault.group.subject.key
          }
      }
      return objects.prefix(50).map { (document, $0) }
    }
  }

  private func isKeyStillUsed(by fault: Fault) -> Bool { !objectsWithKey(of: fault).isEmpty }

  /// Two keys that stand side by side somewhere are not one key under two names.
  private func isKeyBeside(_ other: String, _ fault: Fault) -> Bool {
    objectsWithKey(of: fault).contains { $0.document.member(of: $0.object, named: other) != nil }
  }
}
