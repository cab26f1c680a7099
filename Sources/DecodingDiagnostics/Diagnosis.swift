import Foundation
import JSONDocument

/// The value and all the findings of one decode. Its description is the text report.
public struct Diagnosis<Value>: CustomStringConvertible {
  /// Nil if there are errors. It never holds a stand-in.
  public let value: Value?
  /// In document order.
  public let findings: [Finding]

  private let report: FileReport

  init(value: Value?, document: Document, verdict: Verdict, model: String?) {
    self.value = value
    report = FileReport(file: "response", model: model, document: document, verdict: verdict)
    var findings: [Finding] = []
    report.forEachFinding { finding, _, _ in findings.append(finding) }
    self.findings = findings
  }

  /// The findings that keep the document from decoding.
  public var errors: [Finding] { findings.filter { $0.severity == .error } }
  /// The findings about what decodes, but probably not as intended.
  public var warnings: [Finding] { findings.filter { $0.severity == .warning } }

  /// The text report, which quotes values from the document.
  public var description: String { TextReport.text(of: report) + TextReport.summary(of: report) }

  /// The JSON report that `codascope --report` opens. Its messages quote values from the document.
  ///
  /// - Parameter file: What to call the document.
  public func savedReport(file: String = "response") -> Data {
    var (report, data) = (report, Data())
    report.file = file
    var writer = JSONReport { data += $0 }
    writer.add(report)
    writer.finish()
    return data
  }
}

extension Diagnosis: Sendable where Value: Sendable {}
