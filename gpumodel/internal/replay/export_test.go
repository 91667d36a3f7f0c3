package replay

type (
	PageData = pageData
	StepData = stepData
)
