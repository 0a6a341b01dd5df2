// Added to a resolver's config, this puts the package's head detector in place of learned attention.
{ model+: { span_extractor+: { type: 'detected_head', detector: 'stored' } } }
