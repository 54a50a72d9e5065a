// How each tool is installed and run. `section` names its part of docs/formats.md, whose command does the export.
// `swap` replaces that command's placeholders. `before` prepares its input, and `after` writes the tool's own figures.

export const TOOLS = [
  { name: "dspy", section: "DSPy", pip: ["dspy", "pandas"], after: "python run_dspy.py" },
  {
    name: "inspect",
    section: "Inspect AI",
    pip: ["inspect-ai"],
    swap: { "task.py": "run_inspect.py", "openai/gpt-4o": "mockllm/model" },
    after: "python run_inspect.py",
  },
  {
    name: "lm-eval",
    section: "lm-evaluation-harness",
    pip: ["lm-eval"],
    before: "python run_lm_eval.py prepare",
    swap: { "hf --model_args pretrained=MODEL": "dummy", mmlu: "sums --include_path ." },
    after: "python run_lm_eval.py report",
  },
  {
    name: "deepeval",
    section: "DeepEval",
    pip: ["deepeval"],
    before: "cp run_deepeval.py test_app.py",
    swap: { "test_app.py": "test_app.py --ignore-errors --repeat 2" },
    after: "python run_deepeval.py",
  },
  { name: "mlflow", section: "MLflow", pip: ["mlflow"], after: "python run_mlflow.py" },
  { name: "ragas", section: "Ragas", pip: ["ragas", "langchain-community<0.4"], after: "python run_ragas.py" },
  {
    name: "lighteval",
    section: "lighteval",
    pip: ["lighteval", "xxhash<4"],
    before: "python run_lighteval.py prepare",
    swap: {
      "lighteval accelerate model_name=MODEL": "python run_lighteval.py custom adder run_lighteval.py",
      TASKS: "few,more --custom-tasks run_lighteval.py",
    },
    after: "python run_lighteval.py report",
  },
  { name: "azure", section: "Azure AI Evaluation", pip: ["azure-ai-evaluation"], after: "python run_azure.py" },
  { name: "langsmith", section: "LangSmith", pip: ["langsmith", "pandas"], after: "python run_langsmith.py" },
  { name: "braintrust", section: "Braintrust", pip: ["braintrust"], after: "python run_braintrust.py" },
  {
    name: "pytest",
    section: "JUnit XML",
    pip: ["pytest"],
    swap: { "test_app.py": "run_pytest.py" },
    after: "python run_pytest.py",
  },
  { name: "promptfoo", section: "promptfoo", npm: ["promptfoo"], swap: {}, after: "node run-promptfoo.mjs" },
  { name: "evalite", section: "evalite", npm: ["evalite", "vitest"], swap: {}, after: "node run-evalite.mjs" },
];

/** Keeps every tool from reporting on its use, looking for updates or fetching models. */
export const OFFLINE = {
  DO_NOT_TRACK: "1",
  HF_HUB_OFFLINE: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
  DEEPEVAL_TELEMETRY_OPT_OUT: "1",
  MLFLOW_DISABLE_TELEMETRY: "true",
  RAGAS_DO_NOT_TRACK: "true",
  PF_DISABLE_TRACING: "true",
  LANGSMITH_TRACING: "false",
  PROMPTFOO_DISABLE_TELEMETRY: "1",
  PROMPTFOO_DISABLE_UPDATE: "1",
  PROMPTFOO_DISABLE_SHARING: "1",
  PROMPTFOO_DISABLE_REMOTE_GENERATION: "1",
};
