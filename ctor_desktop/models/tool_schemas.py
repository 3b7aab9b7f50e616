"""Fitting the tools' schemas to a provider is a quarter of a request's CPU, and they rarely change."""

from dataclasses import replace

from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.tools import ToolDefinition


def fitting_once(server: Model) -> Model:
    fit = server.customize_request_parameters
    given: list[ToolDefinition] = []
    fitted: list[ToolDefinition] = []

    def fit_if_changed(model_request_parameters: ModelRequestParameters) -> ModelRequestParameters:
        if (tools := model_request_parameters.function_tools) != given:
            fitted[:], given[:] = fit(model_request_parameters).function_tools, tools
        return replace(model_request_parameters, function_tools=list(fitted))

    server.customize_request_parameters = fit_if_changed  # type: ignore[method-assign]
    return server
